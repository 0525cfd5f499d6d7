/// \file
/// The Mustache templates of tools/teach/pages. They escape every value that they are given.
#pragma once

#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <string>

#include "os/files.hpp"

namespace workbook {

class Template {
 public:
  explicit Template(const fs::path& file);
  ~Template();
  Template(const Template&) = delete;
  Template& operator=(const Template&) = delete;

  /// Null and "" count as false. The value `style` is the text of style.css.
  [[nodiscard]] std::string render(const nlohmann::ordered_json& values) const;

 private:
  struct Parsed;
  std::unique_ptr<Parsed> parsed_;
};

}  // namespace workbook
