// `git pull` for a student. Git refuses to pull a new skeleton over an answer, and the usual ways
// around that lose the answer.
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "cli/display.hpp"
#include "setup/commands.hpp"
#include "text/text.hpp"

namespace workbook {
namespace {

// "chapters/06-pooling/01-max_pool/max_pool.cl"
bool is_answer(const std::string& path) {
  const fs::path file = to_path(path);
  const std::string folder = to_text(file.parent_path().filename());
  return std::distance(file.begin(), file.end()) == 4 &&
         folder.substr(folder.find('-') + 1) == to_text(file.stem()) &&
         (file.extension() == ".cl" || file.extension() == ".cpp");
}

class Checkout {
 public:
  explicit Checkout(fs::path root) : root_(std::move(root)) {}

  [[nodiscard]] Outcome attempt(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), {"git", "-c", "core.quotePath=false"});
    return run({.command = arguments, .folder = root_});
  }

  // The lines that it prints.
  std::set<std::string> git(
      const std::vector<std::string>& arguments) const {  // NOLINT(*-nodiscard)
    const Outcome outcome = attempt(arguments);
    if (!outcome.succeeded()) {
      throw std::runtime_error(fmt::format("git {} failed. Your answers are as they were.\n{}",
                                           arguments.front(), trim(outcome.output)));
    }
    const std::vector<std::string_view> lines = lines_of(outcome.standard_output);
    return {lines.begin(), lines.end()};
  }

  // The answers that the student has changed, among these paths.
  [[nodiscard]] std::vector<std::string> answers_among(const std::set<std::string>& paths) const {
    std::vector<std::string> answers;
    for (const std::string& path :
         git({"diff", "--name-only", "--diff-filter=d", "HEAD", "--", "chapters"})) {
      if (paths.contains(path) && is_answer(path)) answers.push_back(path);
    }
    return answers;
  }

  // Git leaves a file alone if the index already has its new version. So no answer ever leaves its
  // place, whenever this is stopped.
  void pull_around(const std::vector<std::string>& answers) const {
    const auto set_index = [&](const char* commit) {
      std::vector<std::string> arguments{"reset", "--quiet", commit, "--"};
      arguments.insert(arguments.end(), answers.begin(), answers.end());
      if (!answers.empty()) git(arguments);
    };
    set_index("@{upstream}");
    try {
      git({"merge", "--ff-only", "@{upstream}"});
    } catch (const std::runtime_error&) {
      set_index("HEAD");
      throw;
    }
  }

  // An exercise that has got another number has a new folder, and its answer is left in the old one.
  void move_answers_left_behind() const {
    for (const std::string& path : git({"ls-files", "--others", "chapters"})) {
      const fs::path file = root_ / to_path(path);
      if (!is_answer(path) || fs::exists(file.parent_path() / "exercise.toml")) continue;
      const std::set<std::string> places =
          git({"ls-files", "chapters/*/" + to_text(file.filename())});
      if (places.size() != 1 ||
          !git({"diff", "--name-only", "HEAD", "--", *places.begin()}).empty())
        continue;
      fs::rename(file, root_ / to_path(*places.begin()));
      fmt::print("Moved your answer to {}.\n", short_path(root_ / to_path(*places.begin())));
    }
  }

 private:
  fs::path root_;
};

}  // namespace

int update_checkout(const Course& course) {
  if (!fs::exists(course.root / ".git")) {
    throw UsageError(
        "this copy is no git clone. Install a newer package, or copy your answers into a newer "
        "copy's chapters/.");
  }
  const Checkout checkout(course.root);
  if (run_in_terminal({.command = {"git", "fetch", "--quiet"}, .folder = course.root}) != 0)
    throw std::runtime_error("git could not fetch the news. Your answers are as they were.");
  const auto incoming = checkout.git({"diff", "--name-only", "--no-renames", "HEAD...@{upstream}"});
  if (incoming.empty()) {
    checkout.move_answers_left_behind();  // An earlier update may have been stopped.
    fmt::print("The workbook is up to date.\n");
    return 0;
  }
  if (!checkout.attempt({"merge-base", "--is-ancestor", "HEAD", "@{upstream}"}).succeeded()) {
    throw UsageError(
        "this clone has commits of its own, so git must merge them. This keeps your side of each "
        "conflict:\n    git pull --no-rebase -X ours");
  }

  const std::vector<std::string> answers = checkout.answers_among(incoming);
  checkout.pull_around(answers);
  for (const std::string& answer : answers)
    fmt::print("Kept your {}, whose skeleton has changed.\n", to_text(to_path(answer).filename()));
  checkout.move_answers_left_behind();
  fmt::print("The workbook is up to date now, with {} changed.\n",
             count_of(incoming.size(), "file"));
  return 0;
}

}  // namespace workbook
