#include "engine/code_places.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "engine/building.hpp"
#include "text/text.hpp"

namespace workbook {
namespace {

bool is_systems(std::string_view path) {
  return path.starts_with("/usr/lib") || path.starts_with("/lib") ||
         path.starts_with("/usr/include/") || contains(path, "/include/c++/") ||
         contains(path, "/libOpenCL");
}

bool is_own_source(const SourcePlace& place) {
  const std::string name = to_text(place.file.filename());
  return place.line > 0 && !is_systems(to_text(place.file)) && name != "opencl.hpp" &&
         name != "cl2.hpp" && name != "cl.hpp";
}

int lines_before(std::string_view text, std::size_t offset) {
  return static_cast<int>(std::count(text.begin(), text.begin() + offset, '\n'));
}

}  // namespace

std::vector<std::vector<SourcePlace>> places_named_in(std::string_view output) {
  std::vector<std::vector<SourcePlace>> all;
  const std::vector<std::string_view> lines = lines_of(output);
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (lines[i].starts_with("0x")) {
      all.emplace_back();
    } else if (!all.empty() && i + 1 < lines.size()) {
      SourcePlace place{.function = std::string(lines[i] == "??" ? "" : lines[i])};
      const std::string_view where = lines[++i];
      const std::size_t colon = std::min(where.rfind(':'), where.size());
      place.file = to_path(where.substr(0, colon)).lexically_normal();
      if (colon < where.size())
        std::from_chars(where.data() + colon + 1, where.data() + where.size(), place.line);
      all.back().push_back(std::move(place));
    }
  }
  return all;
}

HostPlaces::HostPlaces(const std::vector<LogRecord>& records, const Installation& installation,
                       const Runner& runner) {
  for (const LogRecord& record : records) {
    for (const CodeStack* stack : {&record.stack, &record.other_stack}) {
      for (const CodePlace& place : *stack) {
        if (place.line == 0 && !is_systems(place.file)) places_[place.file][place.address];
      }
    }
  }
  if (installation.addr2line.empty()) return;
  for (auto& [module, addresses] : places_) {
    std::string output;
    Job job{.command = {installation.addr2line, "-a", "-f", "-C", "-i", "-e", module},
            .folder = to_path(module).parent_path(),
            .limits = kCompilerLimits,
            .on_output = [&](std::string_view text) { output += text; }};
    for (const auto& entry : addresses) job.command.push_back(fmt::format("{:#x}", entry.first));
    std::error_code unreadable;
    if (!fs::is_regular_file(to_path(module), unreadable) || !runner(job).succeeded()) continue;
    std::vector<std::vector<SourcePlace>> named = places_named_in(output);
    named.resize(addresses.size());
    auto next = named.begin();
    for (auto& entry : addresses) entry.second = std::move(*next++);
  }
}

std::vector<SourcePlace> HostPlaces::chain_of(const CodeStack& stack) const {
  std::vector<SourcePlace> chain;
  std::vector<SourcePlace> without_lines;
  for (const CodePlace& place : stack) {
    if (place.line > 0) return {{to_path(place.file), place.line}};
    if (!places_.contains(place.file)) continue;
    const std::vector<SourcePlace>& named = places_.at(place.file).at(place.address);
    std::copy_if(named.begin(), named.end(), std::back_inserter(chain), is_own_source);
    const std::string function = named.empty() ? "" : named.back().function;
    if (without_lines.empty() && !contains(function.substr(0, function.find('(')), "cl::"))
      without_lines = {{to_path(place.file), 0, function}};
  }
  for (const CodePlace& place : stack) {
    if (without_lines.empty() && !contains(place.file, "/libOpenCL"))
      without_lines = {{to_path(place.file)}};
  }
  return chain.empty() ? without_lines : chain;
}

std::string source_text_of(const fs::path& file) {
  constexpr std::uintmax_t kLargestSource = 16 << 20;
  std::error_code absent;
  if (!fs::is_regular_file(file, absent) || fs::file_size(file, absent) > kLargestSource) return "";
  try {
    return read_file(file);
  } catch (const std::runtime_error&) {
    return "";
  }
}

SourcePlace place_in_files(std::string_view source, int line, const std::vector<fs::path>& files) {
  const std::vector<std::string_view> lines = lines_of(source);
  if (line < 1 || line > std::ssize(lines)) return {};
  SourcePlace edited;
  for (const fs::path& file : files) {
    const std::string text = source_text_of(file);
    const std::string_view body = trim(without_bom(text));
    if (body.empty()) continue;
    // A program often puts definitions, or other files, before a file.
    if (const std::size_t at = source.find(body); at != std::string_view::npos) {
      const int first = lines_before(source, at) + 1;
      if (line >= first && line <= first + lines_before(body, body.size()))
        return {file, line - first + 1 + lines_before(text, body.data() - text.data())};
    }
    // Or it replaces some words.
    const std::vector<std::string_view> own = lines_of(text);
    if (own.size() == lines.size() && trim(own[line - 1]) == trim(lines[line - 1]))
      edited = {file, line};
  }
  return edited;
}

}  // namespace workbook
