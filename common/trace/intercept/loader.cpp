// The lowest link of the chain: it calls the system's OpenCL loader.
#include "trace/intercept/pipeline.hpp"

namespace workbook::trace {
namespace {

void* loader_function(const char* name) {
  static void* const loader = os::load_opencl();
  if (loader == nullptr) return_error(CL_PLATFORM_NOT_FOUND_KHR);
  void* function = os::find_symbol(loader, name);
  if (function == nullptr) return_error(CL_INVALID_OPERATION);
  return function;
}

// NOLINTBEGIN(bugprone-macro-parentheses)
#define WORKBOOK_LOOK_UP(Result, name, ...) \
  static const auto function =              \
      reinterpret_cast<Result(CL_API_CALL*)(__VA_ARGS__)>(loader_function(#name))

class Loader : public Api {
 public:
#define WORKBOOK_CALL(name, parameters, arguments)            \
  void name parameters override {                             \
    WORKBOOK_LOOK_UP(cl_int, name, WORKBOOK_LIST parameters); \
    require_success(function arguments);                      \
  }
#define WORKBOOK_CREATE(Result, name, parameters, arguments)           \
  Result name parameters override {                                    \
    WORKBOOK_LOOK_UP(Result, name, WORKBOOK_LIST parameters, cl_int*); \
    cl_int status = CL_SUCCESS;                                        \
    Result result = function(WORKBOOK_LIST arguments, &status);        \
    require_success(status);                                           \
    return result;                                                     \
  }
#define WORKBOOK_POINTER(name, parameters, arguments)        \
  void* name parameters override {                           \
    WORKBOOK_LOOK_UP(void*, name, WORKBOOK_LIST parameters); \
    return function arguments;                               \
  }
#define WORKBOOK_VOID(name, parameters, arguments)          \
  void name parameters override {                           \
    WORKBOOK_LOOK_UP(void, name, WORKBOOK_LIST parameters); \
    function arguments;                                     \
  }
#include "trace/model/functions.inc"
};
// NOLINTEND(bugprone-macro-parentheses)

}  // namespace

Api& real_loader() {
  static Loader loader;
  return loader;
}

}  // namespace workbook::trace
