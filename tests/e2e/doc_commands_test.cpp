// Each command that a task, a lesson or a doc shows is given to the real command line.
#include <algorithm>
#include <iomanip>
#include <iostream>
#include <map>
#include <optional>
#include <regex>
#include <set>
#include <sstream>

#include "installed.hpp"

namespace workbook {
namespace {

struct ShownCommand {
  fs::path page{};
  std::string typed{};  // As on the page, with `workbook` for any spelling of the program.
  bool is_inline = false;
  bool sets_variable = false;
  bool has_placeholder = false;
  // What follows `workbook`, with optional parts included and "1" for each placeholder.
  std::vector<std::string> words{};
  std::string name{};                   // "check", "author new", or "" for the loop.
  std::vector<std::string> operands{};  // After the name and before any option; no placeholder.
};

// `line` is a line of a code block, or inline code.
std::optional<ShownCommand> command_shown_in(std::string line) {
  static const std::regex call(
      R"(^\s*((?:[A-Z_]+=\S+ )*)(?:\.[/\\])?workbook(?: (.*))?$|\s\./workbook (.*)$)");
  static const std::regex placeholder("[A-Z]+(=[A-Z]+)?(…)?|‹.*›");
  line = line.substr(0, line.find(" #"));
  std::smatch match;
  if (!std::regex_search(line, match, call)) return std::nullopt;
  const std::string rest(trim(match.str(2) + match.str(3)));
  ShownCommand command{.typed = match.str(1) + std::string(trim("workbook " + rest)),
                       .sets_variable = match.length(1) > 0};
  std::istringstream words(rest.substr(0, rest.find(" > ")));
  bool among_operands = true;
  for (std::string word; words >> std::quoted(word);) {
    const bool is_optional = std::erase(word, '[') + std::erase(word, ']') > 0;
    const bool stands_for_options = word == "…" || word == "OPTION…";
    const bool is_placeholder = stands_for_options || std::regex_match(word, placeholder);
    command.has_placeholder = command.has_placeholder || is_optional || is_placeholder;
    if (stands_for_options) continue;
    const bool is_value = !command.words.empty() && command.words.back() == "--exercises";
    command.words.push_back(is_placeholder ? "1" : word);
    if (is_placeholder || is_value || word == "--exercises") continue;
    if (command.name.empty() || command.name == "author") {
      command.name += (command.name.empty() ? "" : " ") + word;
    } else if (word.starts_with("--")) {
      among_operands = false;
    } else if (among_operands) {
      command.operands.push_back(word);
    }
  }
  return command;
}

std::vector<ShownCommand> commands_shown_in(const Markdown& nodes) {
  std::vector<ShownCommand> commands;
  for (const MarkdownNode& node : nodes) {
    for (ShownCommand& inner : commands_shown_in(node.children))
      commands.push_back(std::move(inner));
    if (node.type != MarkdownType::code && node.type != MarkdownType::code_block) continue;
    const std::string joined = std::regex_replace(node.text, std::regex(R"(\\\n\s*)"), "");
    for (const std::string_view line : lines_of(joined)) {
      std::optional<ShownCommand> command;
      if (contains(line, "workbook")) command = command_shown_in(std::string(line));
      if (!command) continue;
      command->is_inline = node.type == MarkdownType::code;
      commands.push_back(std::move(*command));
    }
  }
  return commands;
}

// Each distinct command once, in the order of the pages. One in a code block counts as such.
std::vector<ShownCommand> all_shown_commands() {
  const fs::path& root = the_course().root;
  std::set<fs::path> pages{root / "README.md", root / "CONTRIBUTING.md"};
  for (const char* folder : {"chapters", "docs"}) {
    for (const fs::directory_entry& file : fs::recursive_directory_iterator(root / folder)) {
      if (file.path().extension() == ".md") pages.insert(file);
    }
  }
  std::vector<ShownCommand> all;
  std::map<std::string, std::size_t> places;
  for (const fs::path& page : pages) {
    for (ShownCommand& command : commands_shown_in(parse_markdown(read_file(page)))) {
      command.page = page;
      const auto [place, is_new] = places.emplace(command.typed, all.size());
      if (is_new) all.push_back(command);
      if (!command.is_inline) all[place->second].is_inline = false;
    }
  }
  return all;
}

bool is_one_of(const ShownCommand& command, const std::set<std::string>& names) {
  return names.contains(command.name);
}

// The exercise of ours that is the command's first operand, if any.
const Exercise* exercise_named_by(const ShownCommand& command) {
  return command.operands.empty() ? nullptr : the_course().find(command.operands.front());
}

// Whether the page has the reader make this exercise, by `author new` or as a folder.
bool is_readers_exercise(const ShownCommand& command, const std::string& name) {
  const std::string page = lower_case(read_file(command.page));
  return contains(page, "author new " + name) || contains(page, "--program " + name) ||
         contains(page, "~/labs/" + name + "/");
}

// The paths that the command reads.
std::vector<std::string> inputs_of(const ShownCommand& command) {
  std::vector<std::string> paths;
  for (std::size_t i = 1; i < command.words.size(); ++i) {
    const std::string& word = command.words[i];
    const bool is_path = contains(word, "/") || to_path(word).has_extension();
    if (is_path && !contains(word, "=") && command.words[i - 1] != "--out") paths.push_back(word);
  }
  return paths;
}

bool is_in_checkout(const std::string& path) {
  return std::set<fs::path>{"chapters", "solutions", "docs", "tests"}.contains(
      *to_path(path).begin());
}

// Empty if the test runs the command.
std::string reason_not_to_run(const ShownCommand& command) {
  const std::vector<std::string> inputs = inputs_of(command);
  const Exercise* exercise = exercise_named_by(command);
  if (command.has_placeholder) return "it has a placeholder";
  if (command.sets_variable || command.name == "update") return "it needs a network";
  if (contains(command.typed, "--slurm")) return "it needs a cluster";
  if (!std::all_of(inputs.begin(), inputs.end(), is_in_checkout) ||
      (exercise == nullptr && !command.operands.empty() &&
       is_readers_exercise(command, command.operands.front())))
    return "it needs the reader's own files";
  if (command.name == "debug") return "it needs a terminal";
  if (is_one_of(command, {"book", "doctor", "test"}) ||
      (is_one_of(command, {"run", "show", "example"}) && command.words.size() <= 2))
    return "another test runs it";
  const bool is_exercises_own = std::any_of(
      the_course().exercises.begin(), the_course().exercises.end(),
      [&](const Exercise& one) { return one.command && one.command->name == command.name; });
  if (is_one_of(command, {"bench", "author validate", "author mutate"}) || is_exercises_own ||
      (exercise != nullptr && exercise->library))
    return "it takes too long";
  return "";
}

// The commands run in a student's folder, which has the answer to the first exercise.
class DocCommands : public Installed {
 protected:
  void SetUp() override {
    Installed::SetUp();
    ASSERT_EQ(start({"init", "student"}).code, 0);
    solve(the_course().exercises.front(), the_course().exercises.front().solution());
    examples_ = "\n" + start({"example"}).standard_output;
  }

  // Empty if the command line accepts the command, and all that it names exists.
  [[nodiscard]] std::string objection_to(const ShownCommand& command) const {
    const Outcome outcome = parse(command);
    // `author new` is the one command that works on an empty folder of exercises.
    const bool accepted = command.name == "author new" || contains(command.typed, "--help")
                              ? outcome.succeeded()
                              : contains(outcome.output, "has no exercises");
    if (!accepted && !only_names_a_command(command, outcome)) return outcome.output;
    for (const std::string& path : inputs_of(command)) {
      if (is_in_checkout(path) && !fs::exists(the_course().root / to_path(path)))
        return "there is no file " + path;
    }
    if (command.name == "example" && !command.operands.empty() &&
        !contains(examples_, "\n" + command.operands.front() + " "))
      return "there is no example " + command.operands.front();
    if (!is_one_of(command, {"check", "hint", "run", "show", "debug", "solution", "reset", "bench",
                             "pack", "handout", "gradescope", "sample", "author validate",
                             "author mutate", "author skeletons"}))
      return "";
    try {
      for (const std::string& name : command.operands) {
        if (!to_path(name).has_extension() && !is_readers_exercise(command, name))
          static_cast<void>(the_course().named(name));
      }
    } catch (const UsageError& error) {
      return error.what();
    }
    return "";
  }

  // A folder without exercises stops every command just after its words have been parsed.
  [[nodiscard]] Outcome parse(const ShownCommand& command) const {
    const ScratchFolder empty;
    std::vector<std::string> words = command.words;
    words.insert(words.begin(), to_text(prefix() / "bin/workbook"));
    Environment environment = surroundings();
    environment[kOwnExercises] = to_text(empty.path());
    return run({.command = words, .folder = empty.path(), .environment = environment});
  }

  // As in "`./workbook try` runs any kernel".
  static bool only_names_a_command(const ShownCommand& command, const Outcome& parsed) {
    static const std::regex incomplete(" is required\n|required [A-Z]+ missing\n");
    return command.is_inline && command.operands.empty() && command.words.size() <= 2 &&
           std::regex_search(parsed.output, incomplete);
  }

  // The exercise that it judges is solved meanwhile. A question gets the answer "y".
  [[nodiscard]] Outcome run_as_typed(const ShownCommand& command) const {
    const Exercise* exercise =
        is_one_of(command, {"check", "try"}) ? exercise_named_by(command) : nullptr;
    if (exercise != nullptr) solve(*exercise, exercise->solution());
    Outcome outcome = run({.command = {"sh", "-c", "echo y | " + command.typed},
                           .folder = folder() / "student",
                           .environment = surroundings()});
    if (exercise != nullptr && exercise != &the_course().exercises.front())
      solve(*exercise, exercise->skeleton());
    return outcome;
  }

 private:
  void solve(const Exercise& exercise, const Files& files) const {
    for (const auto& [name, text] : files)
      write_file(folder() / "student/chapters" / exercise.folder / name, text);
  }

  [[nodiscard]] Environment surroundings() const {
    return {{"HOME", to_text(folder())},
            {"XDG_CACHE_HOME", to_text(prefix() / "cache")},
            {"POCL_CACHE_DIR", to_text(installed().cache / "kernels")},
            {"PATH", to_text(prefix() / "bin") + ":" + os::environment("PATH")}};
  }

  std::string examples_;
};

TEST_F(DocCommands, SlowAreAllAcceptedAndTheQuickOnesWork) {
  for (const char* wrong :
       {"./workbook chek", "./workbook bench --rung", "./workbook show max_pol",
        "./workbook example no_such", "./workbook try chapters/gone.cl --global 4",
        "./workbook grade submissions.zip", "./workbook author valid [WHAT…]"}) {
    ShownCommand command = commands_shown_in(parse_markdown(fmt::format("`{}`", wrong))).at(0);
    command.page = the_course().root / "README.md";
    EXPECT_NE(objection_to(command), "") << wrong;
  }

  std::map<std::string, int> counts;
  for (const ShownCommand& command : all_shown_commands()) {
    SCOPED_TRACE(fmt::format("{}: {}", to_text(command.page), command.typed));
    const std::string objection = objection_to(command);
    EXPECT_EQ(objection, "");
    if (!objection.empty()) continue;
    std::string reason = reason_not_to_run(command);
    if (command.name == "author new") {
      reason = "it has worked on an empty folder of exercises";
    } else if (reason.empty() && only_names_a_command(command, parse(command))) {
      reason = "it only names a command";
    }
    ++counts[reason];
    std::cout << command.typed << (reason.empty() ? "" : "   is not run: ") << reason << '\n'
              << std::flush;
    if (!reason.empty()) continue;
    const Outcome outcome = run_as_typed(command);
    EXPECT_EQ(outcome.ending, Ending::exited);
    // `check` alone finds exercises that are not started.
    EXPECT_EQ(outcome.code, command.typed == "workbook check" ? 1 : 0) << outcome.output;
  }
  EXPECT_GE(counts[""], 15);
  EXPECT_GE(counts["another test runs it"], 15);
}

}  // namespace
}  // namespace workbook
