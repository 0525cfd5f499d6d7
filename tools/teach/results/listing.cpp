#include "teach/results/listing.hpp"

#include "teach/text/unicode.hpp"
#include "text/text.hpp"

namespace workbook {
namespace {

constexpr int kMostLines = 400;
constexpr int kLinesAroundMark = 10;
constexpr std::size_t kLongestLine = 200;

}  // namespace

Json listing_of(std::string_view source, const std::set<int>& marked) {
  Json lines = Json::array();
  int number = 0;
  int last_shown = 0;
  for (const std::string_view line : lines_of(without_bom(source))) {
    const auto near = marked.lower_bound(++number - kLinesAroundMark);
    if (number > kMostLines && (near == marked.end() || *near > number + kLinesAroundMark))
      continue;
    lines.push_back({{"number", number},
                     {"text", clean_text(shorten(line, kLongestLine))},
                     {"marked", marked.contains(number)},
                     {"gap", number > last_shown + 1}});
    last_shown = number;
  }
  if (last_shown < number)
    lines.push_back({{"number", ""}, {"text", "…"}, {"marked", false}, {"gap", false}});
  return lines;
}

std::string line_of(std::string_view source, int number) {
  const std::vector<std::string_view> lines = lines_of(without_bom(source));
  if (number < 1 || number > std::ssize(lines)) return "";
  return clean_text(shorten(trim(lines[number - 1]), kLongestLine));
}

}  // namespace workbook
