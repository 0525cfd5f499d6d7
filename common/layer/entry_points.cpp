// What the OpenCL loader looks for in a layer, and the table of functions that it then calls.
#include <CL/cl_layer.h>

#include <cstring>

#include "layer/session.hpp"

namespace workbook::layer {
namespace {

cl_icd_dispatch next_table;
Session* the_session = nullptr;

// NOLINTBEGIN(bugprone-macro-parentheses)
// The next layer, or the loader itself.
class NextTable : public trace::Api {
 public:
#define WORKBOOK_CALL(name, parameters, arguments)     \
  void name parameters override {                      \
    trace::require_success(next_table.name arguments); \
  }
#define WORKBOOK_CREATE(Result, name, parameters, arguments)           \
  Result name parameters override {                                    \
    cl_int status = CL_SUCCESS;                                        \
    Result result = next_table.name(WORKBOOK_LIST arguments, &status); \
    if (status != CL_SUCCESS) failed_result = result;                  \
    trace::require_success(status);                                    \
    return result;                                                     \
  }
#define WORKBOOK_POINTER(name, parameters, arguments) \
  void* name parameters override {                    \
    return next_table.name arguments;                 \
  }
#define WORKBOOK_VOID(name, parameters, arguments) \
  void name parameters override {                  \
    next_table.name arguments;                     \
  }
#include "trace/model/functions.inc"

  // A link that fails still returns a program, which has the log.
  static inline thread_local void* failed_result = nullptr;
};

// The session starts with the first call: the loader is not ready while it loads its layers.
cl_int serve(const char* function, const CallBody& body) {
  static NextTable loader;
  static const Settings settings;
  static Log log(settings.folder);
  static Session* const session = []() -> Session* {
    try {
      return the_session = new Session(loader, settings, log);
    } catch (const std::exception& error) {
      log.add(LogRecord::Type::fault, error.what());
      return nullptr;
    }
  }();
  if (session != nullptr) return session->serve(function, body);
  return trace::status_of([&] { body(loader); });
}

cl_icd_dispatch own_table() {
  using trace::Api;
  cl_icd_dispatch table{};
#define WORKBOOK_CALL(name, parameters, arguments) \
  table.name = [] parameters { return serve(#name, [&](Api& api) { api.name arguments; }); };
#define WORKBOOK_CREATE(Result, name, parameters, arguments)                            \
  table.name = [](WORKBOOK_LIST parameters, cl_int* status_out) {                       \
    Result result = nullptr;                                                            \
    const cl_int status = serve(#name, [&](Api& api) { result = api.name arguments; }); \
    if (status_out != nullptr) *status_out = status;                                    \
    void* const failed = std::exchange(NextTable::failed_result, nullptr);              \
    return status == CL_SUCCESS ? result : static_cast<Result>(failed);                 \
  };
#define WORKBOOK_POINTER(name, parameters, arguments)             \
  table.name = [] parameters {                                    \
    void* result = nullptr;                                       \
    serve(#name, [&](Api& api) { result = api.name arguments; }); \
    return result;                                                \
  };
#define WORKBOOK_VOID(name, parameters, arguments) \
  table.name = [] parameters { serve(#name, [&](Api& api) { api.name arguments; }); };
#include "trace/model/functions.inc"
  return table;
}
// NOLINTEND(bugprone-macro-parentheses)

// This comes after the program's static objects are destroyed, which may release much.
[[gnu::destructor]] void end_session() {
  if (the_session != nullptr) the_session->end();
}

}  // namespace
}  // namespace workbook::layer

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" cl_int CL_API_CALL clGetLayerInfo(cl_layer_info what, size_t room, void* value,
                                             size_t* size_out) {
  if (what != CL_LAYER_API_VERSION) return CL_INVALID_VALUE;
  return workbook::trace::status_of([&] {
    workbook::trace::Reply{room, value, size_out}.with<cl_layer_api_version>(
        CL_LAYER_API_VERSION_100);
  });
}

extern "C" cl_int CL_API_CALL clInitLayer(cl_uint count, const cl_icd_dispatch* next,
                                          cl_uint* own_count, const cl_icd_dispatch** own) {
  using namespace workbook::layer;
  static const cl_icd_dispatch table = own_table();
  std::memcpy(&next_table, next, std::min(count * sizeof(void*), sizeof next_table));
  *own_count = sizeof table / sizeof(void*);
  *own = &table;
  return CL_SUCCESS;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

// The linker sends the layer's own static destructors here, so that they are never run.
// NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming)
extern "C" int __wrap___cxa_atexit(void (* /*destructor*/)(void*), void* /*object*/,
                                   void* /*module*/) {
  return 0;
}
