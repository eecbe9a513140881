#include "server/spec_text.hpp"

#include <random>

#include "helpers/support.hpp"

namespace railwright::test {
namespace {

using server::spec_values;
using server::with_value;

std::string after_setting(const std::string& text, const std::string& path,
                          const std::string& value) {
  return with_value(text, path, value.empty() ? YamlValue() : YamlValue::scalar(value));
}

TEST(SpecText, ChangesOnlyTheValue) {
  EXPECT_EQ(after_setting("# ours\nGPUs:   64  # now\n", "gpus", "128"),
            "# ours\nGPUs:   128  # now\n");
  EXPECT_EQ(after_setting("site: {Rack-kW: 25, rows: 2}\n", "site.rack_kw", "30"),
            "site: {Rack-kW: 30, rows: 2}\n");
  EXPECT_EQ(after_setting("out-of-band.tiers: 1\n", "oob.tiers", "2"), "out-of-band.tiers: 2\n");
  EXPECT_EQ(after_setting("platform: a\rgpus: 8\r", "gpus", "9"), "platform: a\ngpus: 9\n");
  EXPECT_EQ(after_setting("spares: 3%\n", "spares.media", "5%"), "spares: 5%\n");
}

TEST(SpecText, AddsAKeyInItsPlaceAndRemovesAnEmptySection) {
  EXPECT_EQ(after_setting("", "gpus", "8"), "gpus: 8\n");
  EXPECT_EQ(after_setting("platform: a\n\n# hall\nsite:\n  rows: 2\n", "nodes", "4"),
            "platform: a\nnodes: 4\n\n# hall\nsite:\n  rows: 2\n");
  EXPECT_EQ(after_setting("site:\n  rows: 2 # surveyed\ngpus: 8", "site.feeds", "3"),
            "site:\n  rows: 2 # surveyed\n  feeds: 3\ngpus: 8\n");
  EXPECT_EQ(after_setting("gpus: 8\ncompute:\n  planes: 2\n# end\n", "compute.planes", ""),
            "gpus: 8\n# end\n");
  EXPECT_EQ(after_setting("spares: 3%\n", "spares.nodes", "1%"), "spares: 3%\nspares.nodes: 1%\n");
}

TEST(SpecText, KeepsEachCommentInItsPlace) {
  EXPECT_EQ(after_setting("name: \"a # b\"  # quoted\ngpus: 8\n", "name", "it's"),
            "name: it's  # quoted\ngpus: 8\n");
  EXPECT_EQ(after_setting("gpus: 512 # asked\n", "nodes", "63"), "nodes: 63 # asked\n");
  EXPECT_EQ(after_setting("site:\n  # one\n  rows: 2 # two\n  feeds: 3 # three\n", "site.rows", ""),
            "site:\n  # one\n  # two\n  feeds: 3 # three\n");
  const std::string groups =
      "groups:\n- name: a # first\n  gpus: 8\n# between\n- {name: b, nodes: 2} # second\n";
  EXPECT_EQ(after_setting(groups, "groups.a.nodes", "3"),
            replace_all(groups, "gpus: 8", "nodes: 3"));
  EXPECT_EQ(after_setting(groups, "groups[1].hall", "x"), replace_all(groups, "2}", "2, hall: x}"));
  EXPECT_EQ(after_setting(groups, "groups[2].name", "c"), groups + "- {name: c}\n");
  EXPECT_EQ(after_setting(groups, "groups[0]", ""),
            "groups:\n# first\n# between\n- {name: b, nodes: 2} # second\n");
  EXPECT_EQ(spec_values(groups).at("groups[1].nodes"), "2");
  EXPECT_EQ(server::without_key("gpus: 8\ncost:\n  margin: 9% # or 7\n", "cost.margin"),
            "gpus: 8\n");
  for (const char* path : {"gpus[0]", "groups[x].name", "groups[0", "groups[0].", "groups[0].gpsu"})
    EXPECT_THAT(codes_of(refusal_by([&] { after_setting(groups, path, "1"); })),
                ElementsAre("UNKNOWN_KEY"))
        << path;
}

TEST(SpecText, ShowsBadValuesAsTypedAndChoicesInOneSpelling) {
  EXPECT_EQ(
      spec_values("gpus: many\ncompute: {technology: IB}\nsite.rack_kw: 25kW\n"),
      (Files{{"gpus", "many"}, {"compute.technology", "infiniband"}, {"site.rack_kw", "25kW"}}));
  EXPECT_THAT(codes_of(refusal_by([] { spec_values("a: [1"); })), ElementsAre("BAD_SYNTAX"));
}

TEST(SpecText, AnyEditsReadBackAsMade) {
  const Words paths{"name",         "gpus",           "site.rows",
                    "site.rack_kw", "compute.planes", "storage.dataset.size"};
  const Words values{"", "", "7", "1,024", "a: b", "# c", "null", "\"q", "{", "é 2:1", "-", "*x"};
  std::seed_seq seed{8};
  std::mt19937 random(seed);
  for (std::string text :
       {"# top\nplatform: x # keep\nsite: {rows: 1,\n  feeds: 2}\n",
        R"({"platform": "x", "gpus": 8})", "---\r\nplatform: x\r\nname: 'it''s'\r\n"}) {
    Files wanted = spec_values(text);
    const bool has_comment = text.starts_with('#');
    for (int edit = 0; edit < 20; ++edit) {
      const std::string& path = paths[random() % paths.size()];
      const std::string& value = values[random() % values.size()];
      text = after_setting(text, path, value);
      wanted[path] = value;
      if (value.empty()) wanted.erase(path);
      ASSERT_EQ(spec_values(text), wanted) << text;
    }
    EXPECT_EQ(text.find("# keep") != std::string::npos, has_comment);
  }
}

}  // namespace
}  // namespace railwright::test
