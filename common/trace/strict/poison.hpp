/// \file
/// What the strict device puts into memory whose contents are not defined.
#pragma once

#include <cstddef>
#include <cstdint>

namespace workbook::trace {

/// The finite, unlikely word that fills memory which nothing has written. Each buffer gets another
/// `variant`, so that garbage which is copied or added up does not pass for the original.
std::uint32_t poison_word(unsigned variant);
bool is_poison(std::uint32_t word);
void poison(void* memory, std::size_t bytes, unsigned variant);

}  // namespace workbook::trace
