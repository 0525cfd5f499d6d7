#include "trace/strict/poison.hpp"

#include <algorithm>
#include <cstring>

namespace workbook::trace {
namespace {

// As floats these are about 1.2e7. NaN would not do: NaN + NaN writes the same pattern back.
constexpr std::uint32_t kFirstWord = 0x4B3C614E;
constexpr std::uint32_t kStep = 0x00010307;
constexpr unsigned kVariants = 32;

}  // namespace

std::uint32_t poison_word(unsigned variant) {
  return kFirstWord + kStep * (variant % kVariants);
}

bool is_poison(std::uint32_t word) {
  return word >= kFirstWord && word <= poison_word(kVariants - 1) &&
         (word - kFirstWord) % kStep == 0;
}

void poison(void* memory, std::size_t bytes, unsigned variant) {
  const std::uint32_t word = poison_word(variant);
  char* start = static_cast<char*>(memory);
  if (bytes > 0) std::memcpy(start, &word, std::min(sizeof word, bytes));
  for (std::size_t done = sizeof word; done < bytes; done *= 2) {
    std::memcpy(start + done, start, std::min(done, bytes - done));
  }
}

}  // namespace workbook::trace
