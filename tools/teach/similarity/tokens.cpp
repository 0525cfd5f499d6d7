#include "teach/similarity/tokens.hpp"

#include <fmt/format.h>

#include <cctype>
#include <charconv>
#include <functional>
#include <stdexcept>
#include <utility>

#include "text/text.hpp"

namespace workbook {
namespace {

constexpr std::size_t kComparedBytes = 128 << 10;  // docs/instructor/grading.md states it.
constexpr Limits kSimLimits{.cpu_seconds = 600, .idle_seconds = 60, .memory_bytes = 1ULL << 30};
constexpr int kCommandNotFound = 127;

}  // namespace

TokenReader::TokenReader(std::string prefix) : prefix_(std::move(prefix)) {}

void TokenReader::take(std::string_view output) {
  pending_ += output;
  const std::size_t end = pending_.rfind('\n') + 1;
  for (const std::string_view line : lines_of(std::string_view(pending_).substr(0, end)))
    take_line(line);
  pending_.erase(0, end);
}

void TokenReader::take_line(std::string_view line) {
  constexpr std::string_view kLine = "line # = ";
  constexpr std::string_view kArrow = " -> ";
  if (line.starts_with("File ") &&
      line.starts_with(fmt::format("File {}{}:", prefix_, files.size()))) {
    files.emplace_back();
    return;
  }
  if (line.starts_with(kLine))
    std::from_chars(line.data() + kLine.size(), line.data() + line.size(), line_);
  const std::size_t arrow = line.rfind(kArrow);
  if (files.empty() || !line.starts_with(' ') || arrow == std::string_view::npos || arrow < 2)
    return;
  const std::string_view text = line.substr(1, arrow - 1);
  const std::string_view kind = line.substr(arrow + kArrow.size());
  // These can be added or removed with no understanding of the code.
  if (text == "const" || text == "{" || text == "}") return;
  // SIM takes a number for a name too.
  const bool is_number = std::isdigit(static_cast<unsigned char>(text.front())) != 0;
  const std::size_t hash = std::hash<std::string_view>{}(kind == "STR" ? kind : text);
  files.back().push_back({static_cast<std::uint32_t>(hash), line_, kind == "IDF" && !is_number});
}

std::vector<Tokens> tokens_of(const std::vector<std::string>& texts, const Sandbox& sandbox) {
  const ScratchFolder scratch;
  // The folder's name is random, so no text can imitate the start of the next file.
  const std::string prefix = to_text(scratch.path() / "texts") + "/";
  std::string names;
  for (std::size_t i = 0; i < texts.size(); ++i) {
    const std::string name = prefix + std::to_string(i);
    write_file(to_path(name), without_bom(texts[i]).substr(0, kComparedBytes));
    names += name + "\n";
  }
  write_file(scratch.path() / "names", names);
  TokenReader reader(prefix);
  const Outcome outcome =
      sandbox.run({.command = {"sh", "-c", "exec sim_c++ -i -- <names 2>/dev/null"},
                   .folder = scratch.path(),
                   .limits = kSimLimits,
                   .on_output = [&](std::string_view output) { reader.take(output); }},
                  {}, {});
  if (outcome.ending == Ending::exited && outcome.code == kCommandNotFound)
    throw std::runtime_error(
        "sim_c++ is not installed. On Debian and Ubuntu, run `sudo apt-get install "
        "similarity-tester`, and grade again.");
  if (!outcome.succeeded() || reader.files.size() != texts.size())
    throw std::runtime_error(fmt::format("sim_c++ failed after {} of {}.", reader.files.size(),
                                         count_of(texts.size(), "file")));
  return std::move(reader.files);
}

}  // namespace workbook
