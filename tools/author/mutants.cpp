#include "author/mutants.hpp"

#include <algorithm>
#include <array>
#include <cctype>

#include "course/skeleton.hpp"
#include "text/text.hpp"

namespace workbook {
namespace {

using Edit = std::array<std::string_view, 2>;

constexpr auto kEdits = std::to_array<Edit>({
    {" < ", " <= "},
    {" <= ", " < "},
    {" > ", " >= "},
    {" >= ", " > "},
    {" + ", " - "},
    {" - ", " + "},
    {" += ", " = "},
    {" && ", " || "},
    {" || ", " && "},
    {"width", "height"},
    {"height", "width"},
    {"get_global_id", "get_local_id"},
    {"get_local_id", "get_global_id"},
    {"get_local_size(0)", "get_local_size(1)"},
    {"get_local_size(1)", "get_local_size(0)"},
    {"CLK_LOCAL_MEM_FENCE", "CLK_GLOBAL_MEM_FENCE"},
    {"CL_TRUE", "CL_FALSE"},
    {"CL_MEM_READ_ONLY", "CL_MEM_WRITE_ONLY"},
    {"CL_MEM_WRITE_ONLY", "CL_MEM_READ_ONLY"},
    {" == ", " != "},
    {" != ", " == "},
    {"CL_DEVICE_TYPE_ALL", "CL_DEVICE_TYPE_CPU"},
    {"CL_DEVICE_TYPE_GPU", "CL_DEVICE_TYPE_CPU"},
    {" * sizeof(float)", ""},
    {"sizeof(float) * ", ""},
});

// A statement on one line that mentions one of these is also tried without.
constexpr auto kDroppable =
    std::to_array<std::string_view>({"barrier(", "wait", "Wait", "Release", "Retain", "lush(",
                                     "inish(", "Unmap", "return;", "setStatus"});

bool is_word(char c) {
  return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_';
}

std::vector<std::string> edits_of(const std::string& line) {
  const std::size_t code_end = std::min(line.find("//"), line.size());
  std::vector<std::string> edited;
  for (const auto& [from, to] : kEdits) {
    for (std::size_t at = line.find(from); at < code_end; at = line.find(from, at + 1)) {
      const bool in_word = (is_word(from.front()) && at > 0 && is_word(line[at - 1])) ||
                           (is_word(from.back()) && is_word(line[at + from.size()]));
      const bool in_string = std::count(line.data(), &line[at], '"') % 2 != 0;
      if (!in_word && !in_string) edited.push_back(std::string(line).replace(at, from.size(), to));
    }
  }
  return edited;
}

bool droppable(std::string_view line) {
  const std::string_view code = trim(line.substr(0, line.find("//")));
  return code.ends_with(';') &&
         std::count(code.begin(), code.end(), '(') == std::count(code.begin(), code.end(), ')') &&
         std::any_of(kDroppable.begin(), kDroppable.end(),
                     [&](std::string_view word) { return contains(code, word); });
}

}  // namespace

std::string with_unique_edit(std::string source, unsigned number) {
  const std::string statement = " (void)" + std::to_string(number) + "U;";
  for (std::size_t at = 0;
       (at = source.find('{', source.find("\nkernel ", at))) != std::string::npos;)
    source.insert(++at, statement);
  return source + "\n// " + std::to_string(number) + "\n";
}

std::vector<Mutant> mutants_of(std::string_view marked_solution) {
  std::vector<MarkedLine> lines = parse_marks(marked_solution);
  std::erase_if(lines,
                [](const MarkedLine& line) { return line.part == MarkedLine::Part::skeleton; });
  std::vector<Mutant> mutants;
  for (int i = 0; i < std::ssize(lines); ++i) {
    if (lines[i].part != MarkedLine::Part::solution) continue;
    const auto add = [&](std::string label, const std::string& replacement) {
      Mutant& mutant = mutants.emplace_back(Mutant{i + 1, std::move(label)});
      for (int j = 0; j < std::ssize(lines); ++j)
        mutant.text += (j == i ? replacement : lines[j].text) + "\n";
    };
    const auto code_of = [](std::string_view line) {
      return std::string(trim(line.substr(0, line.find("//"))));
    };
    for (const std::string& edited : edits_of(lines[i].text)) add(code_of(edited), edited);
    if (droppable(lines[i].text)) add("without " + code_of(lines[i].text), ";");
  }
  return mutants;
}

}  // namespace workbook
