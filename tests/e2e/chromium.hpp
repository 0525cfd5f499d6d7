// Shows a page to a real browser, with its scripts.
#pragma once

#include <stdexcept>
#include <string>
#include <vector>

#include "engine/process.hpp"
#include "text/text.hpp"

namespace workbook {

// The page's HTML once its scripts have run. Throws if the chromium on PATH cannot give it.
inline std::string dom_of(const std::string& url) {
  const ScratchFolder profile;
  std::vector<std::string> command{"chromium",
                                   "--headless",
                                   "--disable-gpu",
                                   "--disable-quic",
                                   "--no-first-run",
                                   "--disable-background-networking",
                                   "--disable-component-update",
                                   "--disable-sync",
                                   "--user-data-dir=" + to_text(profile.path()),
                                   "--virtual-time-budget=10000",
                                   "--dump-dom",
                                   url};
  // Chromium refuses to start its sandbox as root.
  if (trim(run({.command = {"id", "-u"}}).standard_output) == "0") {
    command.insert(command.begin() + 1, "--no-sandbox");
  }
  // Outcome keeps only the start of a long output, so the page goes through a file.
  command.insert(command.begin(), {"sh", "-c", R"(exec "$@" > page.html)", "sh"});
  const Outcome outcome = run({.command = command, .folder = profile.path()});
  if (!outcome.succeeded()) throw std::runtime_error("Chromium failed:\n" + outcome.tail);
  return read_file(profile.path() / "page.html");
}

}  // namespace workbook
