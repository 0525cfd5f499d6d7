/// \file
/// For a library that does not link the OpenCL loader, but opens a file that it can be told.
#pragma once

#include <map>
#include <string>

#include "check/session.hpp"
#include "ocl/api.hpp"
#include "os/os.hpp"

// The headers of OpenCL 1.1 and later leave this one out.
extern "C" cl_int CL_API_CALL clSetCommandQueueProperty(cl_command_queue,
                                                        cl_command_queue_properties, cl_bool,
                                                        cl_command_queue_properties*);

namespace workbook::check {

/// Returns a loader's file whose functions are the recorder's, but for the `replaced` ones.
inline fs::path loader_for_libraries(const std::map<std::string, void*>& replaced) {
  static std::map<std::string, void*> functions;
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
  functions = {
#define WORKBOOK_FUNCTION(Result, name, parameters, arguments) \
  {#name, reinterpret_cast<void*>(name)},
#include "trace/model/functions.inc"
  };
#pragma GCC diagnostic pop
  for (const auto& [name, function] : replaced) functions.at(name) = function;
  using LookUp = void* (*)(const char*);
  fs::path file = relay_file();
  void* relay = os::load_library(file);
  if (relay == nullptr) throw std::runtime_error(os::load_error());
  reinterpret_cast<void (*)(LookUp)>(os::find_symbol(relay, "workbook_relay_to"))(
      [](const char* name) { return functions.at(name); });
  return file;
}

}  // namespace workbook::check
