/// \file
/// From the words of a command line to the answers that they mean.
#pragma once

#include <string>
#include <vector>

#include "engine/engine.hpp"

namespace workbook {

/// What the student typed after a command. Each command takes only some of it.
struct Call {
  std::vector<std::string> what{};
  std::string answers{};  ///< Empty for chapters/.
  Options options{};
  std::string debugger{};
  bool json = false;
  bool yes = false;
  std::string picture{};  ///< Empty for our own photograph.

  [[nodiscard]] bool counts_as_progress() const {
    return answers.empty() && options.device.empty() && options.seed == kDefaultSeed;
  }
};

std::vector<Request> requests_for(const Course& course, const Call& call);

/// The exercise that the call names, or else the current one. Throws UsageError if it names more.
Request one_request(Engine& engine, const Call& call);

/// A skeleton is run too.
Verdict verdict_for(Engine& engine, const Request& request, const Call& call);

}  // namespace workbook
