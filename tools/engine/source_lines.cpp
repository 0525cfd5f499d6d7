#include "engine/source_lines.hpp"

#include <fmt/format.h>

#include <charconv>
#include <utility>

#include "engine/helper_calls.hpp"
#include "text/text.hpp"

namespace workbook {

// addr2line gives each address a line, and then one for each place: "0x1a2b", "square.cpp:12".
// atos gives it just one: "square(int) (in check) (square.cpp:12)", or the address if it knows none.
std::vector<int> lines_named_in(std::string_view output, const std::string& file) {
  std::vector<int> lines;
  for (std::string_view place : lines_of(output)) {
    const bool from_atos = contains(place, " (in ");
    if (place.starts_with("0x") || from_atos) lines.push_back(0);
    if (from_atos) place.remove_prefix(place.rfind('(') + 1);
    if (!lines.empty() && lines.back() == 0 && place.starts_with(file + ":"))
      std::from_chars(place.data() + file.size() + 1, place.data() + place.size(), lines.back());
  }
  return lines;
}

namespace {

// For each call stack, all its lines in the answer, innermost first.
std::vector<std::vector<int>> chains_in_answer(
    const std::vector<std::vector<std::uint64_t>>& stacks, const Installation& installation,
    const Exercise& exercise, const Program& program, const Runner& runner) {
  std::map<std::uint64_t, int> line_at;
  for (const auto& frames : stacks) {
    for (const std::uint64_t frame : frames) line_at[frame] = 0;
  }
  if (!line_at.empty() && !installation.addr2line.empty()) {
    Job job{.command = {installation.addr2line, "-a", "-s", "-i", "-e", to_text(program.path)},
            .folder = program.path.parent_path(),
            .limits = kCompilerLimits};
    if (installation.addr2line.ends_with("atos"))
      job.command = {installation.addr2line, "-o", to_text(program.path)};
    for (const auto& [frame, line] : line_at) job.command.push_back(fmt::format("{:#x}", frame));
    std::vector<int> named = lines_named_in(runner(job).standard_output, exercise.id + ".cpp");
    named.resize(line_at.size());
    auto next = named.begin();
    for (auto& [frame, line] : line_at) line = *next++;
  }
  std::vector<std::vector<int>> chains;
  for (const auto& frames : stacks) {
    chains.emplace_back();
    for (const std::uint64_t frame : frames) {
      if (line_at[frame] > 0) chains.back().push_back(line_at[frame]);
    }
  }
  return chains;
}

}  // namespace

std::vector<int> lines_in_answer(const std::vector<std::vector<std::uint64_t>>& stacks,
                                 const Installation& installation, const Exercise& exercise,
                                 const Program& program, const Runner& runner) {
  std::vector<int> lines;
  for (const auto& chain : chains_in_answer(stacks, installation, exercise, program, runner))
    lines.push_back(chain.empty() ? 0 : chain.front());
  return lines;
}

void locate(const std::vector<Finding*>& findings, const Installation& installation,
            const Exercise& exercise, const Program& program, const Runner& runner) {
  std::vector<Finding*> in_host_code;
  std::vector<std::vector<std::uint64_t>> stacks;
  for (Finding* finding : findings) {
    std::vector<std::uint64_t> frames = std::exchange(finding->frames, {});
    if (frames.empty() || !finding->file.empty() || !exercise.has_host_code()) continue;
    in_host_code.push_back(finding);
    stacks.push_back(std::move(frames));
  }
  if (stacks.empty()) return;
  const std::string file = exercise.id + ".cpp";
  const std::string source = read_file(program.path.parent_path() / file);
  const auto chains = chains_in_answer(stacks, installation, exercise, program, runner);
  for (std::size_t i = 0; i < chains.size(); ++i) {
    in_host_code[i]->file = file;
    in_host_code[i]->line = line_to_edit(*in_host_code[i], chains[i], source);
  }
}

}  // namespace workbook
