#include "cli/exit_code.hpp"

#include <cstdio>

#include "cli/display.hpp"
#include "cli/launcher.hpp"

namespace workbook {

int exit_code_of(const std::function<int()>& command) {
  try {
    catch_interruptions();
    return command();
  } catch (const Interrupted& interrupted) {
    return 128 + interrupted.signal;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "workbook: %s\n", printable(pasteable(error.what())).c_str());
    return kExitError;
  }
}

}  // namespace workbook
