/// \file
/// From the words of `workbook try` to the arguments of a kernel. All of these throw WrongCall.
#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "check/data.hpp"
#include "check/playground/numbers.hpp"
#include "trace/kernel/parameters.hpp"

namespace workbook::playground {

struct GivenArgument {
  trace::Parameter parameter{};
  NumberType type{};  ///< An image's pixels are uchar4.
  check::Shape shape{};
  std::string bytes{};  ///< Empty if its elements are unset. For a sampler, the name of its filter.
  bool is_picture = false;

  /// A buffer or an image.
  [[nodiscard]] bool is_memory_object() const;
  [[nodiscard]] std::size_t size() const { return type.bytes * shape.count(); }
};

/// Reads "8", "4,4" or "4x4x2". The product of the sides may be `most`.
check::Shape parse_shape(std::string_view text, int most);

/// One for each parameter. `given` is the request's `arguments`.
std::vector<GivenArgument> parse_arguments(const std::vector<trace::Parameter>& parameters,
                                           const nlohmann::json& given);

/// Folds each flat array into the shape of the launch, of a group or of another argument, if it has
/// just as many elements.
void infer_shapes(std::vector<GivenArgument>& arguments, check::Shape global, check::Shape local);

}  // namespace workbook::playground
