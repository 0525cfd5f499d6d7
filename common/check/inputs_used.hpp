/// \file
/// What the trace shows about a wrong output: its cause, or which inputs it was made from.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "check/compare.hpp"
#include "check/launch.hpp"

namespace workbook::check {

/// The launches from now on have these buffers, with the names and shapes of these arguments.
void note_buffers(const std::vector<Argument>& arguments, const std::vector<cl::Buffer>& buffers);

/// "in[3] to in[5], in[9]" or "in[0 to 1][2 to 5]", for elements that are numbered row by row.
std::string list_elements(const std::string& name, Shape shape,
                          const std::set<std::int64_t>& elements);

struct WrongOutput {
  std::string name{};
  std::size_t index = 0;
  std::string_view bytes{};                 ///< What it holds.
  std::optional<std::vector<Part>> uses{};  ///< As Explain gives them.
  bool has_cause = false;                   ///< The check itself has named one.
};

/// The finding that says why an output is wrong, if atomic functions have lost an update of it.
std::optional<Finding> find_lost_update(const WrongOutput& output);

/// Fields for the rule wrong-element, and the line to edit if the trace shows one.
struct Evidence {
  Fields fields{};
  std::string file{};
  int line = 0;
};

/// Empty unless a kernel of the answer has written the output, in a launch that was traced whole.
Evidence inputs_used_for(const WrongOutput& output);
/// For the rule unwritten-element: which elements of that buffer the latest launch does write.
Fields elements_written(const std::string& name);

}  // namespace workbook::check
