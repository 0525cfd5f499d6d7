#include "teach/sheets/sheet_file.hpp"

#include <fmt/format.h>

#include "engine/process.hpp"
#include "teach/text/unicode.hpp"
#include "text/text.hpp"

namespace workbook {
namespace {

constexpr std::size_t kLargestSheet = 16 << 20;

std::string read_within_limit(const fs::path& file, const fs::path& name) {
  if (fs::is_regular_file(file) && fs::file_size(file) > kLargestSheet)
    throw std::runtime_error(fmt::format("{} has more than the {} MiB that a sheet may have",
                                         to_text(name), kLargestSheet >> 20));
  return read_file(file);
}

std::string from_xlsx(const fs::path& file, const fs::path& scripts) {
  const ScratchFolder scratch;
  const Outcome outcome = run({.command = {"/usr/bin/python3", to_text(scripts / "xlsx_to_csv.py"),
                                           to_text(file), to_text(scratch.path() / "csv")},
                               .limits = {.cpu_seconds = 60, .memory_bytes = 1ULL << 30}});
  if (!outcome.succeeded())
    throw std::runtime_error(
        fmt::format("{} cannot be read as .xlsx, which takes the package python3-openpyxl: {}",
                    to_text(file), shorten(trim(outcome.output), 300)));
  return read_within_limit(scratch.path() / "csv", file);
}

}  // namespace

std::string read_sheet_file(const fs::path& file, const fs::path& scripts) {
  std::string bytes = read_within_limit(file, file);
  if (bytes.starts_with("PK\3\4")) return from_xlsx(file, scripts);
  return has_utf16_mark(bytes) ? from_utf16(bytes).value_or(bytes) : bytes;
}

}  // namespace workbook
