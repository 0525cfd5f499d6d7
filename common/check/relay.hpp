/// \file
/// For a library that does not link the OpenCL loader, but opens a file that it can be told.
#pragma once

#include <map>
#include <string>

#include "check/session.hpp"
#include "os/os.hpp"

namespace workbook::check {

/// Returns a loader's file whose functions are the recorder's, but for the `replaced` ones.
inline fs::path loader_for_libraries(const std::map<std::string, void*>& replaced) {
  static std::map<std::string, void*> functions;
  functions = {
#define WORKBOOK_FUNCTION(Result, name, parameters, arguments) \
  {#name, reinterpret_cast<void*>(name)},
#include "trace/model/functions.inc"
  };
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
