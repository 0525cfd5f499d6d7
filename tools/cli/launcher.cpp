#include "cli/launcher.hpp"

#include <algorithm>
#include <cctype>

#include "os/os.hpp"
#include "text/text.hpp"

namespace workbook {
namespace {

constexpr std::string_view kBareLauncher = "workbook";
constexpr std::string_view kCloneLauncher = "./workbook";

struct LauncherFacts {
  fs::path file{};  // Without the ending that it has on Windows.
  bool in_clone = false;
  bool on_path = false;
  fs::path own_exercises{};
};

LauncherFacts& launcher_facts() {
  static LauncherFacts facts;
  return facts;
}

// Whether a shell finds this very file when the bare name is typed.
bool is_first_on_path(const fs::path& file) {
  const std::string variable = os::environment("PATH");
  for (std::string_view rest = variable; !rest.empty();) {
    const std::string_view folder = rest.substr(0, rest.find(os::kWindows ? ';' : ':'));
    rest.remove_prefix(std::min(folder.size() + 1, rest.size()));
    const fs::path found = to_path(folder) / file.filename();
    std::error_code unreadable;
    if (fs::is_regular_file(found, unreadable))
      return found.is_absolute() && fs::equivalent(found, file, unreadable);
  }
  return false;
}

// Relative if one lies inside the other's folder, since such a path is short.
fs::path path_from_folder(const fs::path& file, const fs::path& from) {
  const fs::path way = file.parent_path().lexically_relative(from);
  if (way.empty()) return file;
  if (way == ".") return way / file.filename();
  if (*way.begin() != "..") return "." / way / file.filename();
  return way.filename() == ".." ? way / file.filename() : file;
}

// The length of the launcher that starts at `at`, or 0 if no command starts there.
std::size_t launcher_length_at(std::string_view text, std::size_t at) {
  const std::string_view rest = text.substr(at);
  const std::string_view name = rest.starts_with(kCloneLauncher) ? kCloneLauncher : kBareLauncher;
  if (!rest.starts_with(name)) return 0;
  if (rest.size() > name.size() && !contains(" `\n", rest.substr(name.size(), 1))) return 0;
  const std::string_view before = text.substr(0, at);
  const std::size_t last = before.find_last_not_of(' ');
  const bool starts_line = last == std::string_view::npos || before[last] == '\n';
  return before.ends_with('`') || (starts_line && name == kCloneLauncher) ? name.size() : 0;
}

}  // namespace

void use_launcher_of(const Installation& installation, const std::string& own_exercises) {
  const bool in_clone = !installation.build.empty();
  const fs::path file =
      (in_clone ? installation.course : installation.parts.parent_path().parent_path() / "bin") /
      kBareLauncher;
  fs::path program = file;
  program += in_clone && os::kWindows ? ".cmd" : installation.program_suffix;
  launcher_facts() = {file, in_clone, is_first_on_path(program),
                      own_exercises.empty() ? fs::path() : installation.own_exercises};
}

std::string launcher(const fs::path& from) {
  const LauncherFacts& facts = launcher_facts();
  if (facts.file.empty()) return shell_path(kCloneLauncher, os::kWindows);
  std::error_code deleted;
  const fs::path folder = from.empty() ? fs::current_path(deleted) : from;
  // An installed workbook is used from many folders, so it keeps its whole path.
  const fs::path path = facts.in_clone ? path_from_folder(facts.file, folder) : facts.file;
  std::string typed = facts.on_path && path != kCloneLauncher ? std::string(kBareLauncher)
                                                              : shell_path(path, os::kWindows);
  if (!facts.own_exercises.empty())
    typed +=
        " --exercises " + shell_path(path_from_folder(facts.own_exercises, folder), os::kWindows);
  return typed;
}

std::string pasteable(std::string_view text, const fs::path& from) {
  if (!contains(text, kBareLauncher)) return std::string(text);
  const std::string typed = launcher(from);
  std::string respelled;
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t length = launcher_length_at(text, at);
    if (length == 0) {
      respelled += text[at++];
      continue;
    }
    respelled += typed;
    // A text may come here twice, and must not get the options again.
    at += text.substr(at).starts_with(typed) ? std::max(typed.size(), length) : length;
  }
  return respelled;
}

std::string shell_path(const fs::path& path, bool windows) {
  // Each name is quoted by itself, since PowerShell does not run a word that starts with a quote.
  const std::string whole = to_text(path);
  std::string typed;
  for (std::size_t start = 0; start <= whole.size();) {
    const std::string name = whole.substr(start, whole.find('/', start) - start);
    if (start > 0) typed += windows ? '\\' : '/';
    start += name.size() + 1;
    const bool plain = std::all_of(name.begin(), name.end(), [](char c) {
      const auto byte = static_cast<unsigned char>(c);
      return byte >= 0x80 || std::isalnum(byte) != 0 || contains("._-+:", {&c, 1});
    });
    if (plain || windows) {
      typed += plain ? name : '"' + name + '"';
      continue;
    }
    typed += '\'';
    for (const char c : name) typed += c == '\'' ? R"('\'')" : std::string(1, c);
    typed += '\'';
  }
  return typed;
}

}  // namespace workbook
