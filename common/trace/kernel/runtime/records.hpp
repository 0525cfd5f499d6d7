/// \file
/// The host's view of the records that it shares with a traced kernel, and the runtime's source.
#pragma once

#include <cstdint>
#include <string_view>

namespace workbook::trace::runtime {

using wb_u32 = std::uint32_t;
using wb_u64 = std::uint64_t;
using wb_i64 = std::int64_t;

/// \cond
#include "trace/kernel/runtime/records.h"
/// \endcond

/// The text of a file in this folder. The build puts it into the library.
std::string_view source_of(std::string_view file);

}  // namespace workbook::trace::runtime
