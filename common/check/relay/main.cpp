// A stand-in for the OpenCL loader, for a library that opens the loader by itself. It passes each
// call to the function that check/relay.hpp names.
#include "ocl/api.hpp"
#include "os/export.hpp"

namespace {

void* (*function_named)(const char* name) = nullptr;

}  // namespace

WORKBOOK_EXPORT void workbook_relay_to(void* (*look_up)(const char* name)) {
  function_named = look_up;
}

// NOLINTBEGIN(bugprone-macro-parentheses)
#define WORKBOOK_RELAY(Result, name, parameters, arguments)                                    \
  extern "C" Result CL_API_CALL name parameters {                                              \
    return reinterpret_cast<Result(CL_API_CALL*) parameters>(function_named(#name)) arguments; \
  }
#define WORKBOOK_CALL(...) WORKBOOK_RELAY(cl_int, __VA_ARGS__)
#define WORKBOOK_CREATE(Result, name, parameters, arguments)                    \
  WORKBOOK_RELAY(Result, name, (WORKBOOK_LIST parameters, cl_int * status_out), \
                 (WORKBOOK_LIST arguments, status_out))
#define WORKBOOK_POINTER(...) WORKBOOK_RELAY(void*, __VA_ARGS__)
#define WORKBOOK_VOID(...) WORKBOOK_RELAY(void, __VA_ARGS__)
// NOLINTEND(bugprone-macro-parentheses)
#include "trace/model/functions.inc"
