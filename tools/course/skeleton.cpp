#include "course/skeleton.hpp"

#include <algorithm>
#include <stdexcept>

#include "text/text.hpp"

namespace workbook {
namespace {

using Part = MarkedLine::Part;

constexpr std::string_view kSkeletonPrefix = "//:";

std::string uncommented(std::string_view line) {
  const std::size_t at = line.find(kSkeletonPrefix);
  std::string_view code = line.substr(at + kSkeletonPrefix.size());
  if (code.starts_with(' ')) code.remove_prefix(1);
  return code.empty() ? "" : std::string(line.substr(0, at)) + std::string(code);
}

std::string all_but(Part left_out, std::string_view marked) {
  std::string text;
  for (const MarkedLine& line : parse_marks(marked)) {
    if (line.part != left_out) text += line.text + "\n";
  }
  return text;
}

}  // namespace

std::vector<MarkedLine> parse_marks(std::string_view marked) {
  std::vector<MarkedLine> lines;
  Part part = Part::both;
  int number = 0;
  const auto require = [&](bool condition, const char* why) {
    if (!condition) throw std::invalid_argument("line " + std::to_string(number) + ": " + why);
  };
  for (const std::string_view line : lines_of(marked)) {
    ++number;
    const std::string_view word = trim(line);
    if (word == "// SOLUTION") {
      require(part == Part::both, "// SOLUTION stands inside another region");
      part = Part::solution;
    } else if (word == "// SKELETON") {
      require(part == Part::solution, "// SKELETON has no // SOLUTION before it");
      part = Part::skeleton;
    } else if (word == "// END") {
      require(part != Part::both, "// END has no // SOLUTION before it");
      part = Part::both;
    } else {
      require(word.starts_with(kSkeletonPrefix) == (part == Part::skeleton),
              "the lines between // SKELETON and // END, and only they, start with //:");
      lines.push_back({part, part == Part::skeleton ? uncommented(line) : std::string(line)});
    }
  }
  require(part == Part::both, "the last region has no // END");
  return lines;
}

std::string solution_of(std::string_view marked) {
  return all_but(Part::skeleton, marked);
}

std::string skeleton_of(std::string_view marked) {
  return all_but(Part::solution, marked);
}

bool same_text(std::string_view a, std::string_view b) {
  const std::vector<std::string_view> left = lines_of(trim(without_bom(a)));
  const std::vector<std::string_view> right = lines_of(trim(without_bom(b)));
  return std::equal(left.begin(), left.end(), right.begin(), right.end(),
                    [](std::string_view x, std::string_view y) { return trim(x) == trim(y); });
}

}  // namespace workbook
