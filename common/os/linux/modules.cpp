#include "os/linux/modules.hpp"

#include <dlfcn.h>
#include <link.h>
#include <unistd.h>

#include <filesystem>

namespace workbook::os {
namespace {

const link_map* module_at(std::uint64_t address) {
  Dl_info info{};
  void* module = nullptr;
  // NOLINTNEXTLINE(performance-no-int-to-ptr): call stacks keep addresses as numbers.
  const int found = dladdr1(reinterpret_cast<void*>(address), &info, &module, RTLD_DL_LINKMAP);
  return found != 0 ? static_cast<const link_map*>(module) : nullptr;
}

}  // namespace

ModuleAddress module_address_of(std::uint64_t frame) {
  const std::uint64_t address = frame + _r_debug.r_map->l_addr;
  const link_map* module = module_at(address);
  if (module == nullptr) return {};
  std::error_code gone;
  const char* name = *module->l_name != '\0' ? module->l_name : "/proc/self/exe";
  return {std::filesystem::canonical(name, gone).string(), address - module->l_addr,
          module == module_at(reinterpret_cast<std::uintptr_t>(&module_at))};
}

int process_id() {
  return getpid();
}

}  // namespace workbook::os
