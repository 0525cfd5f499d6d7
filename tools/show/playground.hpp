/// \file
/// One run of `workbook try`: a kernel file and the words that were typed, launched by a check program.
#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <vector>

#include "engine/engine.hpp"
#include "show/commands.hpp"

namespace workbook {

struct PlaygroundPicture {
  std::string name{};  ///< The argument's.
  fs::path png{};
  bool is_result = false;
};

struct PlaygroundRun {
  Answer answer{};  ///< The kernel file.
  /// Its NDRange, and its arguments as text. Nothing if it did not end.
  std::optional<nlohmann::json> launch{};
  std::optional<nlohmann::json> record{};  ///< Of its case, if it had one and a page is wanted.
  std::optional<Finding> finding{};
  std::vector<std::string> notes{};
  std::string output{};  ///< What the kernel printed.
  std::vector<PlaygroundPicture> pictures{};
  fs::path page{};  ///< Where its page belongs. Its pictures lie beside that.
};

/// The FILE of `NAME=@FILE`; empty for any other word.
std::string file_named_by(const std::string& word);

/// Throws UsageError for a wrong call, and std::runtime_error if the machine is at fault.
PlaygroundRun run_playground(const Engine& engine, const fs::path& file, const TryCall& call);

}  // namespace workbook
