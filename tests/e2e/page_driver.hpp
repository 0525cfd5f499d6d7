// Uses a page of `workbook show` or `workbook try` in a real browser, through picture_driver.js.
#pragma once

#include "chromium.hpp"
#include "command.hpp"

namespace workbook {

using Texts = std::vector<std::string>;
using Steps = std::vector<Texts>;  // Each is an action and its details.

// What the page shows after these steps.
inline Json report_on(const std::string& page, const Steps& steps = {}) {
  const std::string driver = read_file(installed().course / "tests/e2e/picture_driver.js");
  const ScratchFolder folder;
  const fs::path copy = folder.path() / "driven.html";
  write_file(copy, page + R"(<script id="steps" type="application/json">)" + Json(steps).dump() +
                       "</script><script>" + driver + "</script>");
  const std::string dom = dom_of("file://" + to_text(copy));
  const std::size_t start = dom.find('{', dom.find("<output>"));
  Json report = Json::parse(dom.substr(start, dom.find("</output>") - start));
  if (!report.at("errors").empty()) throw std::runtime_error(report.at("errors").dump());
  return report;
}

}  // namespace workbook
