/// \file
/// The page of a whole program's run.
#pragma once

#include <functional>
#include <nlohmann/json.hpp>
#include <string>

#include "engine/layer_run.hpp"

namespace workbook {

/// The finding as it is shown: its file is short, and its message has the other places.
Finding as_shown(const ProgramFinding& one);

/// What a page calls a file.
using FileNamer = std::function<std::string(const fs::path&)>;

/// The `hostFile`, `files` and `records` of a page. Each process is one of its cases.
nlohmann::json program_page_data(const std::string& program, const LayerLogs& logs,
                                 const FileNamer& name_for);

/// Writes such data, with a title and a verdict, as a page into the cache. Returns its path.
fs::path write_program_data(const Installation& installation, const std::string& name,
                            const nlohmann::json& data);

/// The page of `sanitize --show`.
fs::path write_program_page(const Installation& installation, const std::string& program,
                            const LayerLogs& logs, const ProgramReport& report);

}  // namespace workbook
