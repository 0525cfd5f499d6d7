/// \file
/// Writes one HTML file that needs no other: the files of page/, with the data that they draw.
#pragma once

#include <nlohmann/json.hpp>
#include <string>

#include "os/files.hpp"

namespace workbook {

/// The `records` of a page: as many as keep it under 2 MB.
class RecordList {
 public:
  /// The first always stays, if need be without its later launches.
  void add(nlohmann::json record);

  [[nodiscard]] bool full() const;
  [[nodiscard]] const nlohmann::json& records() const { return records_; }

 private:
  nlohmann::json records_ = nlohmann::json::array();
  std::size_t bytes_ = 0;
};

/// As much of a source file as a page lists.
std::string source_for_page(const std::string& bytes);

/// They follow the files of page/. A script adds a view with `VIEWS.push()`: see page/90-page.js.
struct PageExtras {
  std::string script;
  std::string style;
};

/// `root` is the course's folder. `data` has a `title`, and may have:
///  - `verdict`, with any of `id`, `status`, `checks`, `findings`, `notes` and `output`, as in the
///    results of `check --json`. It need not be an exercise's;
///  - `files`, the text of each source file by its name;
///  - `hostFile`, which of them makes the calls. Otherwise it is the one that ends in .cpp;
///  - `records`, each as check/case_record.hpp describes.
void write_page(const fs::path& root, const fs::path& page, const nlohmann::json& data,
                const PageExtras& extras = {});

}  // namespace workbook
