/// \file
/// The page of `sanitize --show`.
#pragma once

#include "engine/layer_run.hpp"

namespace workbook {

/// Writes the page into the cache, and returns its path. Each process is one of its cases.
fs::path write_program_page(const Installation& installation, const std::string& program,
                            const LayerLogs& logs, const ProgramReport& report);

}  // namespace workbook
