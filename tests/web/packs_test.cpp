// Packs and archives through the server.

#include "server/archive.hpp"
#include "support/base64.hpp"
#include "web/served.hpp"

namespace railwright::test {
namespace {

Json as_upload(const std::string& name, const std::string& bytes) {
  return {{name, {{"base64", to_base64(bytes)}}}};
}

/// An archive that Python's zipfile writes from these statements, which have it as `z`.
std::string python_zip(const std::string& statements) {
  const Scratch scratch;
  write_file(scratch / "make.py",
             "import zipfile\nz = zipfile.ZipFile('a.zip', 'w', zipfile.ZIP_DEFLATED)\n" +
                 statements + "\nz.close()\n");
  EXPECT_EQ(shell("python3 make.py", scratch / "").status, 0);
  return file_text(scratch / "a.zip");
}

TEST(ServedPacks, ChangeAsOnTheCommandLine) {
  const Scratch scratch;
  write_file(scratch / "spec.yaml", small_spec);
  const auto run = [&](const std::string& words) {
    return Json::parse(shell("railwright " + words + " --json", scratch / "").out);
  };
  run("design spec.yaml --out pack");
  const Json wanted = run("extend pack --add dgx-h200=2 --out larger");
  const Served served;
  const Json pack = as_upload("ours.zip", served.ask("pack").body);
  const Json reply =
      served.ask("extend", {{"pack", pack}, {"add", {{"dgx-h200", "2"}}}, {"limit", 1000}}).json();
  for (const char* part : {"work", "bom", "cables"}) EXPECT_EQ(reply[part], wanted[part]) << part;
  EXPECT_EQ(served.ask("design", {{"pack", reply["pack"]}}).json()["summary"],
            run("design larger")["summary"]);
  EXPECT_EQ(served.ask("check", {{"pack", reply["pack"]}}).json()["verdict"], "pass");
  EXPECT_EQ(
      served
          .ask("diff", {{"pack", reply["pack"]}, {"before", {{"spec", small_spec}}}, {"limit", 0}})
          .json()["total_work"],
      wanted["work"].size());
  // A pack that grew in place has no spec, and can still be compared.
  EXPECT_EQ(served.post("compare", Json{{"packs", {{"grown", reply["pack"]}}}}.dump())
                .json()["designs"][0]["summary"]["gpus"],
            48);
  EXPECT_EQ(served.ask("extend", {{"pack", pack}, {"add", {{"dgx-h200", "99999"}}}}).code(),
            "LIMIT_EXCEEDED");
}

TEST(ServedPacks, AKeptUploadGoesByItsHashUntilTheServerLacksIt) {
  const Served served;
  const Json kept =
      served.post("upload", Json{{"files", {{"p.csv", "part,price\ndgx-h100,5\n"}}}}.dump())
          .json()["files"];
  const Json fields{{"spec", small_spec + std::string("prices: p.csv")}, {"files", kept}};
  EXPECT_EQ(served.ask("design", fields).json()["cost"]["total"], 20);
  EXPECT_TRUE(Served().ask("design", fields).json()["diagnostics"][0]["values"].contains("sha256"));
}

TEST(Archives, NameNoPathAndKeepTheirLimits) {
  const auto refusal = [](const std::string& bytes, server::ArchiveRoom room = {}) {
    const std::vector<Diagnostic> found =
        refusal_by([&] { server::files_in_archive(bytes, "a.zip", room, {}); });
    return found.empty() ? "" : found.front().message;
  };
  for (const std::string path : {"../x", "a/../../x", "/x", "C:/x", R"(a\\..\\..\\x)"})
    EXPECT_THAT(refusal(python_zip("z.writestr('" + path + "', 'x')")),
                HasSubstr("a path outside itself"))
        << path;
  const std::string two = python_zip("z.writestr('a', 'x' * 600)\nz.writestr('b', 'x' * 600)");
  EXPECT_EQ(refusal(two, {2, 1200}), "");
  EXPECT_THAT(refusal(two, {2, 1199}), HasSubstr("over the limit of 10,000 files or 512 MB"));
  EXPECT_THAT(refusal(two, {1, 1200}), HasSubstr("over the limit"));
  EXPECT_THAT(refusal(python_zip("z.writestr('a', 'x' * 600)\nz.filelist[0].file_size = 6")),
              HasSubstr("not a whole zip"));
  EXPECT_THAT(refusal(two.substr(0, two.size() - 9)), HasSubstr("not a whole zip"));
  server::ArchiveRoom room;
  EXPECT_EQ(
      server::files_in_archive(
          python_zip("for name in 'p/', './p/a', '__MACOSX/p/a', 'p/.b': z.writestr(name, 'x')"),
          "a.zip", room, {}),
      (Files{{"p/a", "x"}}));
}

TEST(Server, GivesTheTextOfFilesInAnyEncoding) {
  const Served served;
  const Json files{{"wide.yaml", {{"base64", "//5hAOkA"}}}, {"old.yaml", {{"base64", "Yek="}}}};
  EXPECT_EQ(Json::parse(served.post("text", Json{{"files", files}}.dump()).body)["files"],
            (Json{{"old.yaml", "aé"}, {"wide.yaml", "aé"}}));
}

}  // namespace
}  // namespace railwright::test
