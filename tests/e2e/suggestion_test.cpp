// The commands that messages suggest can be pasted, and a wrong word is named.
#include "installed.hpp"

namespace workbook {
namespace {

// From the message about a chapter that does not exist: "./workbook list".
std::string suggested_command(const std::string& program, const fs::path& place,
                              const Environment& environment = {}) {
  const std::string output =
      run({.command = {program, "check", "99"}, .folder = place, .environment = environment})
          .output;
  const std::size_t start = output.find('`') + 1;
  return output.substr(start, output.rfind('`') - start);
}

using Suggestions = Command;

TEST_F(Suggestions, InACloneLeadToItsLauncher) {
  const fs::path root = the_course().root;
  EXPECT_EQ(suggested_command(command_path(), root), "./workbook list");
  EXPECT_EQ(suggested_command(command_path(), root / "tools/cli"), "../../workbook list");
  const std::string far = suggested_command(command_path(), folder());
  write_file(folder() / "find", "set -- " + far + "\nprintf %s \"$1\"");
  const Outcome found = run({.command = {"sh", "find"}, .folder = folder()});
  EXPECT_TRUE(fs::equivalent(folder() / to_path(found.output), root / "workbook")) << far;
}

TEST_F(Installed, SuggestionsHaveTheBareNameOnlyIfThePathFindsIt) {
  const std::string program = to_text(prefix() / "bin/workbook");
  const std::string path = to_text(prefix() / "bin") + ":" + os::environment("PATH");
  EXPECT_EQ(suggested_command(program, folder(), {{"PATH", path}}), "workbook list");
  const std::string pasted = suggested_command(program, folder());
  EXPECT_TRUE(has(run({.command = {"sh", "-c", pasted + " --help"}}).output, "Show the chapters"));

  // In a task, in the lines after a verdict, and after the last hint.
  const std::string typed = pasted.substr(0, pasted.size() - std::string("list").size());
  const Exercise& first = the_course().exercises.front();
  write_file(course() / "chapters" / first.folder / "README.md",
             "# Title\n\n## Hints\n\n<details><summary>Hint 1</summary>\n\nRun `./workbook show`."
             "\n\n```sh\n./workbook run\n```\n\n</details>\n");
  const std::string hint = start({"hint", first.id}).output;
  EXPECT_TRUE(has(hint, "`" + typed + "show`"));
  EXPECT_TRUE(has(hint, "    " + typed + "run\n"));
  EXPECT_TRUE(has(start({"hint", first.id}).output, "  " + typed + "debug " + first.id));
  EXPECT_TRUE(has(start({"explain", "crash"}).output, "`" + typed + "debug`"));
}

TEST_F(Suggestions, AnUnknownOptionOrCommandIsNamed) {
  for (const auto& [words, cause] : std::map<std::vector<std::string>, std::string>{
           {{"show", "max_pool", "--size", "8"}, "show` has no option --size."},
           {{"check", "--sed=3"}, "has no option --sed. Did you mean --seed?"},
           {{"author", "validate", "-x"}, "author validate` has no option -x."},
           {{"check", "--seed", "1", "--seed", "2"}, "takes one --seed, so \"2\" is one too many"},
           {{"chek"}, "no command \"chek\". Did you mean check?"},
           {{"hint", "saxpy", "sobel"}, "\"sobel\" is one too many"}}) {
    const Outcome outcome = workbook(words);
    EXPECT_EQ(outcome.code, 2);
    EXPECT_TRUE(has(outcome.output, cause));
    EXPECT_TRUE(has(outcome.output, " --help` shows"));
  }
}

}  // namespace
}  // namespace workbook
