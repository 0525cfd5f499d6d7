// Turns one file of host code, an answer or a rung, into a module that the benchmark can load.
#include WORKBOOK_HOST_CODE  // NOLINT(bugprone-suspicious-include)

#include "os/export.hpp"

using HostCode = void (*)();

WORKBOOK_EXPORT HostCode workbook_host_code() {
  return reinterpret_cast<HostCode>(&WORKBOOK_FUNCTION);
}
