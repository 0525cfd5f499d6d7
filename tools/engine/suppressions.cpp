#include "engine/suppressions.hpp"

#include <fmt/format.h>

#include <charconv>
#include <stdexcept>

#include "text/text.hpp"
#include "verdict/wording/rule.hpp"

namespace workbook {

bool Suppression::covers(const Finding& finding, std::string_view kernel) const {
  if (rule != id_of(finding) && rule != name_of(finding.kind)) return false;
  const std::string number = std::to_string(line);
  const bool at_line = line == 0 || line == finding.line || number == finding.field("first_line") ||
                       number == finding.field("second_line");
  return at_line && (place.empty() || place == kernel ||
                     ("/" + finding.file).ends_with("/" + place) || place == finding.file);
}

std::vector<Suppression> parse_suppressions(std::string_view text, std::string_view name) {
  std::vector<Suppression> all;
  int number = 0;
  for (std::string_view line : lines_of(without_bom(text))) {
    ++number;
    line = trim(line.substr(0, line.find('#')));
    if (line.empty()) continue;
    const std::string_view rule = line.substr(0, line.find_first_of(" \t"));
    if (rule_named(rule) == nullptr && !kind_named(rule)) {
      throw std::runtime_error(
          fmt::format("{}:{}: {} is neither a rule nor a kind of finding. A line looks like this:\n"
                      "    data_race kernels.cl:12",
                      name, number, shorten(rule, 60)));
    }
    Suppression& one = all.emplace_back(Suppression{std::string(rule)});
    std::string_view place = trim(line.substr(rule.size()));
    if (const std::size_t colon = place.rfind(':'); colon != std::string_view::npos) {
      const char* end = place.data() + place.size();
      if (std::from_chars(place.data() + colon + 1, end, one.line).ptr != end || one.line < 1)
        throw std::runtime_error(
            fmt::format("{}:{}: the colon needs a line's number after it", name, number));
      place = place.substr(0, colon);
    }
    one.place = place.substr(place.starts_with("./") ? 2 : 0);
  }
  return all;
}

}  // namespace workbook
