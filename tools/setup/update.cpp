// `git pull` for a student. Git refuses to pull a new skeleton over an answer, and the usual ways
// around that lose the answer.
#include <fmt/format.h>

#include <algorithm>
#include <map>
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

  // Its exercise may have got another number. Empty if the exercise is gone.
  [[nodiscard]] std::string new_place_of(const std::string& answer) const {
    for (const std::string& path :
         git({"ls-tree", "-r", "--name-only", "@{upstream}", "chapters"})) {
      if (is_answer(path) && to_path(path).filename() == to_path(answer).filename()) return path;
    }
    return "";
  }

  // Git leaves a file alone if the index already has its new version. So whenever this is stopped,
  // each answer is in its exercise's old folder or in its new one.
  void pull_around(const std::map<std::string, std::string>& new_places) const {
    const auto set_index = [&](const char* commit) {
      std::vector<std::string> arguments{"reset", "--quiet", commit, "--"};
      for (const auto& [old_place, place] : new_places) arguments.push_back(place);
      if (!new_places.empty()) git(arguments);
    };
    const auto move = [&](const std::string& from, const std::string& to) {
      const fs::path target = root_ / to_path(to);
      fs::create_directories(target.parent_path());
      // If a file is in the way, git refuses the update and names it.
      if (!fs::exists(fs::symlink_status(target))) fs::rename(root_ / to_path(from), target);
    };
    set_index("@{upstream}");
    for (const auto& [old_place, place] : new_places) move(old_place, place);
    try {
      git({"merge", "--ff-only", "@{upstream}"});
    } catch (const std::runtime_error&) {
      for (const auto& [old_place, place] : new_places) move(place, old_place);
      set_index("HEAD");
      throw;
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
    fmt::print("The workbook is up to date.\n");
    return 0;
  }
  if (!checkout.attempt({"merge-base", "--is-ancestor", "HEAD", "@{upstream}"}).succeeded()) {
    throw UsageError(
        "this clone has commits of its own, so git must merge them. This keeps your side of each "
        "conflict:\n    git pull --no-rebase -X ours");
  }

  std::map<std::string, std::string> new_places;
  for (const std::string& answer : checkout.answers_among(incoming)) {
    if (std::string place = checkout.new_place_of(answer); !place.empty())
      new_places[answer] = std::move(place);
  }
  checkout.pull_around(new_places);
  for (const auto& [old_place, place] : new_places)
    fmt::print("Kept your {}, whose skeleton has changed.\n",
               short_path(course.root / to_path(place)));
  fmt::print("The workbook is up to date now, with {} changed.\n",
             count_of(incoming.size(), "file"));
  return 0;
}

}  // namespace workbook
