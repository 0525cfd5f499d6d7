/// \file
/// The program and the libraries that a process is made of.
#pragma once

#include <cstdint>
#include <string>

namespace workbook::os {

struct ModuleAddress {
  std::string path{};         ///< Empty if the address lies in no module.
  std::uint64_t address = 0;  ///< As the module's debug information has it.
  bool is_own = false;        ///< It is the module that has this function.
};

/// `frame` is from call_stack().
ModuleAddress module_address_of(std::uint64_t frame);

int process_id();

}  // namespace workbook::os
