#include "show/page_file.hpp"

#include <set>
#include <string_view>
#include <utility>

#include "text/text.hpp"

namespace workbook {
namespace {

constexpr std::size_t kMostRecords = 12;
constexpr std::size_t kRecordBytes = 1'400'000;  // With the rest, that stays under 2 MB.
constexpr std::size_t kDrawnSource = 24 << 10;

// With no "<" in it, nothing that a student wrote can end the script element that holds it.
std::string as_script_data(const nlohmann::json& json) {
  std::string safe;
  for (const char byte : json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace))
    byte == '<' ? safe += "\\u003c" : safe += byte;
  return safe;
}

std::string all_files(const fs::path& folder, const char* extension) {
  std::set<fs::path> files;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    if (entry.path().extension() == extension) files.insert(entry.path());
  }
  std::string text;
  for (const fs::path& file : files) text += read_file(file);
  return text;
}

}  // namespace

void RecordList::add(nlohmann::json record) {
  nlohmann::json& launches = record["launches"];
  while (records_.empty() && !launches.empty() && as_script_data(record).size() > kRecordBytes)
    launches.erase(launches.size() - 1);
  const std::size_t size = as_script_data(record).size();
  if (full() || bytes_ + size > kRecordBytes) return;
  bytes_ += size;
  records_.push_back(std::move(record));
}

bool RecordList::full() const {
  return records_.size() >= kMostRecords;
}

std::string source_for_page(const std::string& bytes) {
  return shorten(without_bom(bytes), kDrawnSource);
}

void write_page(const fs::path& root, const fs::path& page, const nlohmann::json& data,
                const PageExtras& extras) {
  const fs::path folder = root / "tools/show/page";
  std::string html = read_file(folder / "page.html");
  const auto fill = [&](std::string_view mark, const std::string& text) {
    html.replace(html.find(mark), mark.size(), text);
  };
  fill("/*STYLE*/", all_files(folder, ".css") + extras.style);
  fill("/*SCRIPT*/", all_files(folder, ".js") + extras.script);
  fill("/*DATA*/", as_script_data(data));  // Last, since it may hold such marks itself.
  write_file(page, html);
}

}  // namespace workbook
