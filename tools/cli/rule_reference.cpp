#include "cli/rule_reference.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <map>

#include "course/markdown.hpp"
#include "text/text.hpp"

namespace workbook {
namespace {

constexpr std::string_view kListHeading = "\n## All rules\n";

struct ShownLine {
  std::string text;
  int fields = 0;
};

// In an optional line, a field that touches the text at either end only switches the line on.
ShownLine without_values(std::string_view line, bool is_optional) {
  ShownLine shown;
  for (std::size_t at = 0; at < line.size(); ++at) {
    const bool is_doubled = line.substr(at, 2) == "{{" || line.substr(at, 2) == "}}";
    if (is_doubled || line[at] != '{') {
      shown.text += line[is_doubled ? at++ : at];
      continue;
    }
    const std::size_t end = line.find('}', at);
    const bool opens = at == 0 && end + 1 < line.size() &&
                       std::isalpha(static_cast<unsigned char>(line[end + 1])) != 0;
    const bool closes =
        at > 0 && (line[at - 1] == '.' || (end + 1 == line.size() && line[at - 1] != ' '));
    if (!is_optional || !(opens || closes)) {
      shown.text += fmt::format("‹{}›", line.substr(at + 1, end - at - 1));
      ++shown.fields;
    }
    at = end;
  }
  return shown;
}

std::string escaped_outside_code(std::string_view text) {
  std::string escaped;
  for (bool in_code = false; !text.empty(); in_code = !in_code) {
    const std::string_view part = text.substr(0, text.find('`'));
    text.remove_prefix(std::min(part.size() + 1, text.size()));
    if (!in_code) {
      escaped += escape_markdown(part);
      continue;
    }
    escaped += '`';
    for (const char c : part) escaped += c == '|' ? std::string("\\|") : std::string(1, c);
    escaped += '`';
  }
  return escaped;
}

// Lines that are alternatives often start alike.
void add_new_sentences(std::string& all, std::string_view line) {
  while (!line.empty()) {
    const std::size_t stop = line.find(". ");
    const std::string_view sentence =
        line.substr(0, stop == std::string_view::npos ? stop : stop + 1);
    line = trim(line.substr(sentence.size()));
    if (!contains(all, sentence)) all += fmt::format("{}{}", all.empty() ? "" : " ", sentence);
  }
}

std::vector<std::string_view> cells_of(std::string_view row) {
  std::vector<std::string_view> cells;
  for (std::size_t begin = 1, end = 0; (end = row.find(" |", begin)) != std::string_view::npos;
       begin = end + 2)
    cells.push_back(trim(row.substr(begin, end - begin)));
  return cells;
}

}  // namespace

std::string advice_of(const Rule& rule) {
  constexpr std::size_t kLongestRemark = 60;
  std::string always;
  std::string sometimes;
  const std::vector<std::string_view> lines = lines_of(rule.text);
  for (std::size_t i = 1; i < lines.size(); ++i) {
    const bool is_optional = lines[i].starts_with('?');
    const ShownLine line = without_values(lines[i].substr(is_optional ? 1 : 0), is_optional);
    // A headline has no full stop, and a short line with several fields is about one case.
    const std::string_view text = trim(line.text);
    const bool has_sentence = contains(text, ". ") || text.ends_with('.') || text.ends_with('?');
    if (has_sentence && (!is_optional || line.fields < 2 || text.size() > kLongestRemark))
      add_new_sentences(is_optional ? sometimes : always, text);
  }
  return escaped_outside_code(always.empty() ? sometimes : always);
}

std::string with_current_rules(std::string_view page) {
  std::map<std::string_view, std::map<std::string_view, const Rule*>> by_kind;
  for (const Rule& rule : all_rules()) by_kind[name_of(rule.kind)][rule.id] = &rule;
  std::string text = fmt::format(
      "{}{}\n`./workbook author rules` writes this section from `common/verdict/wording`. ‹Such a "
      "word› stands for a value from your code.\nWhere the last column is empty, the text above "
      "the "
      "table gives the fix.\n",
      page.substr(0, page.find(kListHeading)), kListHeading);
  for (const auto& [name, rules] : by_kind) {
    text +=
        fmt::format("\n### {}\n\n{}\n\n| Rule | What it means | Cause and fix |\n|---|---|---|\n",
                    escape_markdown(name), escaped_outside_code(background_of(*kind_named(name))));
    for (const auto& [id, rule] : rules)
      text += fmt::format("| `{}` | {} | {} |\n", id, escaped_outside_code(rule->title),
                          advice_of(*rule));
  }
  return text;
}

std::vector<SpecifiedCondition> conditions_in(std::string_view page) {
  std::vector<SpecifiedCondition> all;
  bool in_table = false;
  for (const std::string_view row : lines_of(page.substr(0, page.find(kListHeading)))) {
    const std::vector<std::string_view> cells = cells_of(row);
    if (in_table && cells.size() == 2) {
      SpecifiedCondition& added = all.emplace_back(SpecifiedCondition{std::string(cells[0])});
      // The cell lists its rules first, and any remark follows.
      for (std::string_view rest = cells[1]; rest.starts_with('`');) {
        const std::size_t end = rest.find('`', 1);
        added.rules.emplace_back(rest.substr(1, end - 1));
        rest = rest.substr(end + 1).starts_with(", ") ? rest.substr(end + 3) : "";
      }
    }
    in_table = row == "| Condition | Rule |" || (in_table && row.starts_with('|'));
  }
  return all;
}

}  // namespace workbook
