#include <filesystem>

#include <fmt/format.h>

#include "helpers/generated.hpp"

namespace railwright::test {
namespace {

/// A directory to work in, from which the examples can be reached as from the checkout.
struct Desk : Scratch {
  Desk() { std::filesystem::create_directory_symlink(source_path("examples"), *this / "examples"); }
};

/// Runs the commands of a guide's console blocks in order, and gives the guide with what they
/// print. A status other than 0 is shown, so a command that starts or stops failing changes the
/// guide.
std::string replayed(const std::string& guide, int& commands) {
  const Desk desk;
  std::string text;
  bool in_console = false;
  for (const std::string& line : split(trim(guide), '\n')) {
    if (line.starts_with("```")) in_console = line == "```console";
    if (in_console && line.starts_with("$ ")) {
      const Outcome outcome = shell(line.substr(2), desk / "");
      text += line + "\n" + outcome.out + outcome.err;
      if (outcome.status != 0) text += fmt::format("(exit status {})\n", outcome.status);
      EXPECT_NE(outcome.status, 2) << line << "\n" << outcome.err;
      ++commands;
    } else if (!in_console || line.starts_with("```")) {
      text += line + "\n";
    }
  }
  return text;
}

class Guide : public ::testing::TestWithParam<const char*> {};

TEST_P(Guide, ShowsWhatItsCommandsPrint) {
  const std::string page = fmt::format("docs/guide-{}.md", GetParam());
  int commands = 0;
  expect_file(page, replayed(file_text(source_path(page)), commands));
  EXPECT_GE(commands, 4);
}

INSTANTIATE_TEST_SUITE_P(Docs, Guide,
                         ::testing::Values("mixed", "colocation", "two-planes", "growth",
                                           "takeover", "oversubscription"));

TEST(Docs, TheComparisonsThatTheManualSuggestsRun) {
  int commands = 0;
  for (const std::string& line : split(file_text(source_path("docs/choosing.md")), '\n')) {
    if (!line.starts_with("railwright ")) continue;
    EXPECT_THAT(shell(line).out, HasSubstr("Worst single failure")) << line;
    ++commands;
  }
  EXPECT_EQ(commands, 4);
}

}  // namespace
}  // namespace railwright::test
