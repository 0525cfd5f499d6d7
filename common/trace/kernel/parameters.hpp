/// \file
/// A kernel's parameters, as its source declares them.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace workbook::trace {

enum class Passing { value, global, constant, local, image, sampler, pipe };

struct Parameter {
  std::string name{};
  std::string type{};  ///< Without qualifiers or `*`: "float4".
  Passing passing = Passing::value;
  bool read_only = false;
  bool is_known = true;  ///< Otherwise it has no type, and `passing` follows its latest argument.
};

/// The size of an OpenCL C scalar or vector type; 0 for a struct or a typedef.
std::size_t size_of_type(std::string_view type);

/// "global const float* in".
std::string declaration_of(const Parameter& parameter);

}  // namespace workbook::trace
