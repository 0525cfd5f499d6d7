/// \file
/// The folder in which PoCL keeps the kernels that it has built, each in a folder such as AB/CDEF….
#pragma once

#include <string>

#include "engine/installation.hpp"

namespace workbook {

/// Ours, unless the user has chosen another with POCL_CACHE_DIR.
std::string kernel_cache(const Installation& installation);

/// Once in an hour, brings our own cache down to its limit. The kernels that were used last stay.
void prune_kernel_cache(const Installation& installation);

/// Removes the kernels that the cache `fresh` has too, so that they are built again.
void drop_kernels(const Installation& installation, const fs::path& fresh);

}  // namespace workbook
