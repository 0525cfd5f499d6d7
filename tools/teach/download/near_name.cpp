#include "teach/download/near_name.hpp"

#include <algorithm>

#include "teach/text/unicode.hpp"
#include "text/text.hpp"

namespace workbook {
namespace {

std::string ending_of(const std::string& name) {
  return lower_case(name.substr(std::min(name.rfind('.'), name.size())));
}

}  // namespace

bool may_hold(const std::string& file_name, const std::string& answer_name) {
  static const std::set<std::string> kernel = {".cl", ".ocl", ".clc", ".opencl", ".c"};
  static const std::set<std::string> host = {".cpp", ".cc", ".cxx", ".c++", ".c"};
  const std::set<std::string>& fitting = answer_name.ends_with(".cl") ? kernel : host;
  const std::string ending = ending_of(file_name);
  if (ending != ".txt") return fitting.contains(ending);
  const std::string inner = ending_of(file_name.substr(0, file_name.size() - ending.size()));
  return inner.empty() || fitting.contains(inner);
}

bool is_own_code(const std::vector<std::string>& path) {
  static const std::set<std::string> ours = {"examples", "tests",     "tools",     "common",
                                             "docs",     "skeletons", "CMakeFiles"};
  const std::string& name = path.back();
  return (may_hold(name, ".cl") || may_hold(name, ".cpp")) && name != "CMakeLists.txt" &&
         std::none_of(path.begin(), path.end(),
                      [](const std::string& part) { return ours.contains(part); });
}

std::string nearest_answer(const std::string& file_name,
                           const std::set<std::string>& answer_names) {
  const std::string letters = letters_of(file_name.substr(0, file_name.find('.')));
  std::string nearest;
  std::size_t longest = 0;
  for (const std::string& answer : answer_names) {
    std::string id = answer.substr(0, answer.find('.'));
    std::erase(id, '_');
    if (id.size() < longest || !contains(letters, id) || !may_hold(file_name, answer)) continue;
    nearest = id.size() > longest ? answer : "";
    longest = id.size();
  }
  return nearest;
}

}  // namespace workbook
