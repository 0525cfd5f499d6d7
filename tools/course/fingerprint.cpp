#include "course/fingerprint.hpp"

#include <fmt/format.h>
#include <zlib.h>

#include "text/text.hpp"

namespace workbook {

std::string fingerprint_of(std::string_view bytes) {
  return fmt::format("{}-{:08x}", bytes.size(),
                     crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

std::string fingerprint_of_code(std::string_view source) {
  std::string code(without_bom(source));
  std::erase_if(code, [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; });
  return fingerprint_of(code);
}

}  // namespace workbook
