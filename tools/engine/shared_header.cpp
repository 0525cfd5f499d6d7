#include "engine/shared_header.hpp"

#include <utility>

namespace workbook {

Options SharedHeader::added_to(Options options, const Installation& installation,
                               const Exercise& exercise) {
  options.precompiled = folder_.path();
  const std::lock_guard lock(compiling_);
  try {
    if (!std::exchange(tried_, true)) precompile_header(installation, exercise, options);
  } catch (const std::runtime_error&) {
    return options;  // Compiling the answer meets the same fault, and reports it.
  }
  return options;
}

}  // namespace workbook
