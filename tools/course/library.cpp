#include "course/library.hpp"

#include <fmt/format.h>

namespace workbook {
namespace {

// The grader's sandbox shows both.
constexpr const char* kSystemPrefix = "/usr";
constexpr const char* kLocalPrefix = "/usr/local";

// The system's libraries were built for another compiler than conda-forge's.
#ifdef WORKBOOK_FROM_CONDA
constexpr bool kFromConda = true;
#else
constexpr bool kFromConda = false;
#endif

fs::path prefix_of(const Library& library) {
  const fs::path local = kLocalPrefix;
  return fs::exists(local / "include" / library.include / library.header) ? local : kSystemPrefix;
}

}  // namespace

std::optional<fs::path> Library::installed_header() const {
  const fs::path file = prefix_of(*this) / "include" / include / header;
  return !kFromConda && fs::exists(file) ? std::optional(file) : std::nullopt;
}

std::string Library::fix() const {
  if (kFromConda) {
    return fmt::format(
        "this exercise needs {}, which a workbook that is set up from conda-forge cannot use. Do "
        "it on Debian or Ubuntu with apt, or in the dev container. docs/student/setup.md has both.",
        name);
  }
  return fmt::format(
      "this exercise needs {}, which is not installed. On Debian and Ubuntu, run this, and check "
      "again:\n    sudo apt-get install --no-install-recommends {}",
      name, packages);
}

std::vector<std::string> Library::compile_flags() const {
  return {"-isystem", to_text(prefix_of(*this) / "include" / include)};
}

std::vector<std::string> Library::link_flags() const {
  std::vector<std::string> flags;
  if (prefix_of(*this) == kLocalPrefix)
    flags = {fmt::format("-L{}/lib", kLocalPrefix), fmt::format("-Wl,-rpath,{}/lib", kLocalPrefix)};
  for (const std::string& part : link) flags.push_back("-l" + part);
  return flags;
}

}  // namespace workbook
