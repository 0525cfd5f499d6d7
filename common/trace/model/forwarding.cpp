// The build optimises this file, so that a call which only passes a layer leaves no stack frame.
#include "trace/model/api.hpp"

namespace workbook::trace {

// NOLINTBEGIN(bugprone-macro-parentheses)
#define WORKBOOK_FUNCTION(Result, name, parameters, arguments) \
  Result ForwardingApi::name parameters {                      \
    return next_.name arguments;                               \
  }
// NOLINTEND(bugprone-macro-parentheses)
#include "trace/model/functions.inc"

}  // namespace workbook::trace
