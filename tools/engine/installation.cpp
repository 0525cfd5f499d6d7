#include "engine/installation.hpp"

#include <uv.h>

#include <array>

#include "course/toml_file.hpp"
#include "os/os.hpp"
#include "verdict/report.hpp"

namespace workbook {
namespace {

fs::path path_from(int (*query)(char*, std::size_t*)) {
  std::array<char, 4096> text{};
  std::size_t size = text.size();
  const int code = query(text.data(), &size);
  if (code != 0) throw std::runtime_error(uv_strerror(code));
  return to_path(text.data());
}

fs::path user_cache() {
  const std::string chosen = os::environment("XDG_CACHE_HOME");
  return (chosen.empty() ? path_from(uv_os_homedir) / ".cache" : to_path(chosen)) /
         "opencl-workbook";
}

}  // namespace

Installation find_installation() {
  Installation found;
  found.parts = path_from(uv_exepath).parent_path().parent_path() / "lib" / "opencl-workbook";
  const TomlFile file(found.parts / "installation.toml", 1);
  const auto text = [&](const char* key) { return file.text(file.root(), key); };
  // The launcher may have built through a link, which the student should not see.
  found.course = fs::weakly_canonical(found.parts / to_path(text("course")));
  if (const std::string own = os::environment(kOwnExercises); !own.empty())
    found.own_exercises = fs::weakly_canonical(fs::absolute(to_path(own)));
  found.build = to_path(text("build"));
  found.cache = found.build.empty() ? user_cache() : found.build / "cache";
  found.cmake = text("cmake");
  found.ctest = text("ctest");
  found.conda = to_path(text("conda"));
  if (const fs::path tool = found.parts / to_path(text("addr2line")); fs::is_regular_file(tool))
    found.addr2line = to_text(tool);
  const std::string chosen_clang = os::environment(setting::kClang);
  found.clang = to_path(chosen_clang.empty() ? text("clang") : chosen_clang);
  found.object_suffix = text("object_suffix");
  found.program_suffix = text("program_suffix");
  found.module_suffix = text("module_suffix");
  found.compile = file.texts(file.root(), "compile");
  found.compile_checks = file.texts(file.root(), "compile_checks");
  found.link = file.texts(file.root(), "link");
  found.module = file.texts(file.root(), "module");
  found.example = file.texts(file.root(), "example");
  return found;
}

}  // namespace workbook
