/// \file
/// From a download, as the course site gave it, to its submissions.
#pragma once

#include "teach/download/layout.hpp"
#include "teach/download/submission.hpp"
#include "teach/store/store.hpp"

namespace workbook {

/// Keeps the files named in `wanted` in the store. `zone` is that of Blackboard's times.
/// Throws UsageError if the download itself cannot be read; a submission that cannot has its faults.
Download read_download(const Source& source, const std::set<std::string>& wanted, Zone zone,
                       const Store& store);

}  // namespace workbook
