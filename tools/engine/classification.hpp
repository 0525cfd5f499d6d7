/// \file
/// Running an answer to `cnn` on more pictures than a check has time for.
#pragma once

#include <optional>
#include <string>

#include "engine/engine.hpp"
#include "fashion/pictures.hpp"

namespace workbook {

struct Classification {
  std::string predictions{};  ///< A label for each picture, unless there is an obstacle.
  std::string device{};
  std::optional<Finding> obstacle{};
};

/// Throws std::runtime_error if the machine or the workbook is at fault.
Classification classify(Engine& engine, const Request& request, const Options& options,
                        const fashion::Pictures& pictures);

}  // namespace workbook
