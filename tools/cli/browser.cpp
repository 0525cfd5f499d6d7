#include "cli/browser.hpp"

#include <fmt/format.h>

#include "cli/display.hpp"
#include "engine/process.hpp"
#include "os/os.hpp"

namespace workbook {

std::string open_page(const fs::path& page) {
  const std::string path = to_native_text(fs::weakly_canonical(fs::absolute(page)));
  std::string browser = os::environment("BROWSER");
  if (browser.empty()) browser = os::page_opener();
  const bool opened = os::prepare_terminal() && !browser.empty() && set_off({browser, path});
  return fmt::format("{}\n{}", opened ? "Opening" : "Open this in a browser:", printable(path));
}

}  // namespace workbook
