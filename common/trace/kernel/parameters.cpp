#include "trace/kernel/parameters.hpp"

#include <algorithm>
#include <map>

namespace workbook::trace {

std::size_t size_of_type(std::string_view type) {
  constexpr std::string_view kAtomicPrefix = "atomic_";
  static const std::map<std::string_view, std::size_t> scalars = {
      {"char", 1}, {"uchar", 1}, {"short", 2}, {"ushort", 2}, {"half", 2},  {"int", 4},
      {"uint", 4}, {"float", 4}, {"long", 8},  {"ulong", 8},  {"double", 8}};
  // A vector of three takes the room of four.
  static const std::map<std::string_view, std::size_t> lanes = {{"", 1},  {"2", 2}, {"3", 4},
                                                                {"4", 4}, {"8", 8}, {"16", 16}};
  if (type.starts_with(kAtomicPrefix)) type.remove_prefix(kAtomicPrefix.size());
  const std::size_t digits = std::min(type.find_first_of("0123456789"), type.size());
  const auto scalar = scalars.find(type.substr(0, digits));
  const auto width = lanes.find(type.substr(digits));
  return scalar == scalars.end() || width == lanes.end() ? 0 : scalar->second * width->second;
}

std::string declaration_of(const Parameter& parameter) {
  const std::string pointer = parameter.type + "* " + parameter.name;
  switch (parameter.passing) {
    case Passing::global:
      return (parameter.read_only ? "global const " : "global ") + pointer;
    case Passing::constant:
      return "constant " + pointer;
    case Passing::local:
      return "local " + pointer;
    case Passing::pipe:
      return (parameter.read_only ? "read_only pipe " : "write_only pipe ") + parameter.type + " " +
             parameter.name;
    default:
      return parameter.type + " " + parameter.name;
  }
}

}  // namespace workbook::trace
