/// \file
/// Files of 32-bit words with the high byte first, as Fashion-MNIST has them.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

namespace workbook::fashion {

inline void append_word(std::string& bytes, std::size_t word) {
  for (int shift = 24; shift >= 0; shift -= 8) bytes += static_cast<char>(word >> shift & 0xff);
}

/// Reads a file's bytes from the front. Every fault is a std::runtime_error that names the file.
class WordReader {
 public:
  WordReader(std::string_view bytes, std::string name) : left_(bytes), name_(std::move(name)) {}

  std::string_view bytes(std::uint64_t count) {
    require(count <= left_.size(), "ends too early");
    const std::string_view taken = left_.substr(0, count);
    left_.remove_prefix(count);
    return taken;
  }

  std::uint32_t word() {
    std::uint32_t value = 0;
    for (const char byte : bytes(4)) value = value << 8 | static_cast<unsigned char>(byte);
    return value;
  }

  void require(bool condition, std::string_view otherwise) const {
    if (!condition) throw std::runtime_error(name_ + " " + std::string(otherwise));
  }

  void require_end() const { require(left_.empty(), "is longer than its header says"); }

 private:
  std::string_view left_;
  std::string name_;
};

}  // namespace workbook::fashion
