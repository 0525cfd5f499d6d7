/// \file
/// OpenCL's functions as a C++ interface. The driver has it, and so has each layer above the driver.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "ocl/api.hpp"
#include "verdict/finding.hpp"

namespace workbook::trace {

using ContextCallback = void(CL_CALLBACK*)(const char*, const void*, size_t, void*);
using ProgramCallback = void(CL_CALLBACK*)(cl_program, void*);

/// Thrown to end the current call with an error code.
struct CallError {
  cl_int code = CL_SUCCESS;
  std::string_view rule{};  ///< Explains the error. If it is empty, the code's usual cause does.
  Fields fields{};
  bool is_played = false;  ///< A check has asked for it, so it is not the program's fault.
  /// The driver has said so, or would crash or hang. Otherwise some driver may accept the call.
  bool is_final = false;
};

[[noreturn]] void return_error(cl_int code, std::string_view rule = {}, Fields fields = {});

/// Makes the call fail for good with an error: one that the driver has returned, or must not be asked for.
void require_success(cl_int status);

/// The code with which `calls` fails, or CL_SUCCESS.
template <typename Calls>
cl_int status_of(const Calls& calls) {
  try {
    calls();
  } catch (const CallError& error) {
    return error.code;
  }
  return CL_SUCCESS;
}

// NOLINTBEGIN(bugprone-macro-parentheses)
/// Each function throws CallError where OpenCL's own gives an error code.
class Api {
 public:
  Api() = default;
  Api(const Api&) = delete;
  Api& operator=(const Api&) = delete;
  virtual ~Api() = default;

#define WORKBOOK_FUNCTION(Result, name, parameters, arguments) virtual Result name parameters = 0;
#include "trace/model/functions.inc"
};

/// Passes every call on, unchanged.
class ForwardingApi : public Api {
 public:
  explicit ForwardingApi(Api& next) : next_(next) {}

#define WORKBOOK_FUNCTION(Result, name, parameters, arguments) Result name parameters override;
#include "trace/model/functions.inc"

 protected:
  Api& next_;
};
// NOLINTEND(bugprone-macro-parentheses)

// NOLINTBEGIN(bugprone-sizeof-expression): handles are pointers
/// A fixed-size result of a clGet…Info function, as in `ask<size_t>(api, &Api::clGetImageInfo, …)`.
template <typename T, typename Query, typename... Arguments>
T ask(Api& api, Query query, Arguments... arguments) {
  T result{};
  (api.*query)(arguments..., sizeof(T), &result, nullptr);
  return result;
}

/// A result of any length.
template <typename T, typename Query, typename... Arguments>
std::vector<T> ask_list(Api& api, Query query, Arguments... arguments) {
  std::size_t size = 0;
  (api.*query)(arguments..., 0, nullptr, &size);
  std::vector<T> result(size / sizeof(T));
  if (size > 0) (api.*query)(arguments..., size, result.data(), nullptr);
  return result;
}

template <typename Query, typename... Arguments>
std::string ask_text(Api& api, Query query, Arguments... arguments) {
  std::vector<char> text = ask_list<char>(api, query, arguments...);
  text.push_back('\0');
  return text.data();
}

/// A property of a device. It is 0 if the device is too old to know the query.
template <typename T>
T device_info(Api& api, cl_device_id device, cl_device_info what) {
  T result{};
  status_of([&] { api.clGetDeviceInfo(device, what, sizeof(T), &result, nullptr); });
  return result;
}

/// Where the result of a clGet…Info call goes.
struct Reply {
  std::size_t room;
  void* value;
  std::size_t* size_out;

  void bytes(const void* data, std::size_t size) const;
  void text(const std::string& text) const { bytes(text.c_str(), text.size() + 1); }
  template <typename T>
  void with(const T& result) const {
    bytes(&result, sizeof(T));
  }
  template <typename T>
  void list(const std::vector<T>& all) const {
    bytes(all.data(), all.size() * sizeof(T));
  }
  /// Lets `api` reply, but explains a lack of room.
  template <typename Query, typename... Arguments>
  void from(Api& api, Query query, Arguments... arguments) const {
    list(ask_list<char>(api, query, arguments...));
  }
};
// NOLINTEND(bugprone-sizeof-expression)

}  // namespace workbook::trace
