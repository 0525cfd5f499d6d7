/// \file
/// What goes unchecked in a program of the user's, and why.
#pragma once

#include <string>
#include <string_view>

namespace workbook {

enum class Gap {
  call_not_modelled,  ///< Of the function `subject`. `detail` may be the title of a rule.
  extension,          ///< The function `subject`.
  shared_context,     ///< With another API, such as OpenGL.
  kernel_without_source,
  kernel_untraceable,  ///< `detail` names the construct.
  kernel_argument,     ///< `detail` is the parameter whose argument cannot be copied.
  kernel_refused,      ///< `detail` is the driver's error.
  kernel_too_long,
  no_kernels,  ///< As the user has asked.
  no_layers,
  no_calls,
};

/// `subject` is a kernel's name, unless the gap says otherwise.
std::string unchecked_text(Gap gap, std::string_view subject = {}, std::string_view detail = {});

}  // namespace workbook
