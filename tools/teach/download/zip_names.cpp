#include "teach/download/zip_names.hpp"

#include <zip.h>

#include <algorithm>
#include <memory>

#include "teach/text/unicode.hpp"

namespace workbook {
namespace {

constexpr std::size_t kMostZipNames = 500'000;

bool is_ascii(std::string_view name) {
  return std::all_of(name.begin(), name.end(), [](unsigned char c) { return c < 0x80; });
}

}  // namespace

ZipNames::ZipNames(const fs::path& file) {
  const std::unique_ptr<zip_t, decltype(&zip_discard)> zip(
      zip_open(file.c_str(), ZIP_RDONLY, nullptr), zip_discard);
  if (!zip) return;
  count_ = zip_get_num_entries(zip.get(), 0);
  for (std::size_t i = 0; i < std::min(*count_, kMostZipNames); ++i) {
    const char* name = zip_get_name(zip.get(), i, ZIP_FL_ENC_RAW);
    if (name != nullptr && !is_ascii(name) && is_utf8(name))
      stored_[clean_text(name)].emplace_back(name);
  }
}

std::string ZipNames::take(const std::string& name) {
  const auto found = is_ascii(name) ? stored_.end() : stored_.find(clean_text(name));
  if (found == stored_.end() || found->second.empty()) return name;
  std::string stored = std::move(found->second.front());
  found->second.pop_front();
  return stored;
}

}  // namespace workbook
