// `git pull` for a student. Git refuses to pull a new skeleton over an answer, and the usual ways
// around that lose the answer.
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "cli/display.hpp"
#include "cli/output_files.hpp"
#include "setup/commands.hpp"
#include "text/text.hpp"

namespace workbook {
namespace {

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

  // Where a file is now, whose exercise may have got another number.
  [[nodiscard]] fs::path place_of(const fs::path& file) const {
    const std::set<std::string> places =
        git({"ls-files", "chapters/*/" + to_text(file.filename())});
    return places.empty() ? file : root_ / to_path(*places.begin());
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

  // If this is cut off, each answer is still in its backup.
  const auto edited = checkout.git({"diff", "--name-only", "HEAD"});
  std::map<fs::path, fs::path> backups;
  std::vector<std::string> restore{"checkout", "HEAD", "--"};
  for (const Exercise& exercise : course.exercises) {
    for (const std::string& name : exercise.files) {
      const std::string path = fmt::format("chapters/{}/{}", exercise.folder, name);
      const fs::path file = course.root / path;
      if (!incoming.contains(path) || !edited.contains(path) || !fs::exists(file)) continue;
      backups[file] = back_up(file);
      restore.push_back(path);
    }
  }
  try {
    if (!backups.empty()) checkout.git(restore);
    checkout.git({"merge", "--ff-only", "@{upstream}"});
  } catch (...) {
    for (const auto& [file, backup] : backups) fs::rename(backup, file);
    throw;
  }
  for (const auto& [file, backup] : backups) {
    const fs::path place = checkout.place_of(file);
    fs::rename(backup, place);
    fmt::print("Kept your {}, whose skeleton has changed.\n", short_path(place));
  }
  fmt::print("The workbook is up to date now, with {} changed.\n",
             count_of(incoming.size(), "file"));
  return 0;
}

}  // namespace workbook
