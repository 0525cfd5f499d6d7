#include "learn/glossary.hpp"

#include <algorithm>
#include <cctype>
#include <functional>
#include <iterator>

#include "text/text.hpp"

namespace workbook {
namespace {

// " work item " for "Work-items". The spaces at the ends let a search find whole words.
std::string search_words(std::string_view text) {
  std::string words = " ";
  for (const char c : lower_case(text) + " ") {
    const auto byte = static_cast<unsigned char>(c);
    if (byte >= 0x80 || std::isalnum(byte) != 0) {
      words += c;
    } else if (!words.ends_with(' ')) {
      if (words.ends_with('s') && !words.ends_with("ss") && words.size() - words.rfind(' ') > 4)
        words.pop_back();
      words += ' ';
    }
  }
  return words;
}

std::string search_letters(std::string_view text) {
  std::string letters = search_words(text);
  std::erase(letters, ' ');
  return letters;
}

// "scan" and "prefix sum" for "scan, prefix sum". What is in brackets is left out.
std::vector<std::string_view> names_in(std::string_view cell) {
  std::vector<std::string_view> names;
  for (cell = cell.substr(0, cell.find(" (")); !cell.empty();) {
    const std::string_view name = cell.substr(0, cell.find(','));
    names.push_back(trim(name));
    cell.remove_prefix(std::min(name.size() + 1, cell.size()));
  }
  return names;
}

bool has_name(std::string_view cell, const std::string& letters) {
  const std::vector<std::string_view> names = names_in(cell);
  return search_letters(cell) == letters ||
         std::any_of(names.begin(), names.end(),
                     [&](std::string_view name) { return search_letters(name) == letters; });
}

void add_terms(std::vector<Term>& terms, const Markdown& rows, const fs::path& lesson) {
  const Markdown& head = rows.front().children;
  if (head.size() < 2 || plain_text(head.front().children) != "Term") return;
  for (std::size_t row = 1; row < rows.size(); ++row) {
    const auto cell = [&](std::size_t i) { return plain_text(rows[row].children.at(i).children); };
    Term term{.name = cell(0), .meaning = cell(1), .lesson = lesson};
    for (std::size_t column = 2; column < head.size(); ++column) {
      const std::string text = cell(column);
      if (text.empty() || text == "–" || text == "same") continue;
      if (plain_text(head[column].children) == "CUDA") {
        term.cuda = text;
      } else if (term.translations.empty() || term.translations.back() != text) {
        term.translations.push_back(text);
      }
    }
    terms.push_back(std::move(term));
  }
}

}  // namespace

std::vector<Term> glossary_of(const Course& course) {
  std::vector<Term> terms;
  if (!fs::exists(course.root / kGlossaryPage)) return terms;
  const fs::path folder = (course.work_chapters().parent_path() / kGlossaryPage).parent_path();
  fs::path lesson;
  for (const MarkdownNode& block : parse_markdown(read_file(course.root / kGlossaryPage))) {
    if (block.type == MarkdownType::heading) lesson.clear();
    if (block.type == MarkdownType::table) add_terms(terms, block.children, lesson);
    for (const MarkdownNode& part : block.children) {
      if (part.type != MarkdownType::link || !part.attribute.ends_with("/README.md")) continue;
      const fs::path target = (folder / to_path(part.attribute)).lexically_normal();
      if (lesson.empty() && fs::exists(target)) lesson = target;
    }
  }
  return terms;
}

std::vector<Term> terms_named(const std::vector<Term>& glossary, std::string_view typed) {
  const std::string letters = search_letters(typed);
  const std::string words = search_words(typed);
  const std::vector<std::function<bool(const Term&)>> tests = {
      [&](const Term& term) { return has_name(term.name, letters); },
      [&](const Term& term) {
        return (letters.size() > 2 && contains(search_words(term.name), words)) ||
               has_name(term.cuda, letters) ||
               std::any_of(term.translations.begin(), term.translations.end(),
                           [&](const std::string& name) { return has_name(name, letters); });
      }};
  std::vector<Term> found;
  for (const auto& matches : tests) {
    if (found.empty() && !letters.empty())
      std::copy_if(glossary.begin(), glossary.end(), std::back_inserter(found), matches);
  }
  return found;
}

std::string nearest_term(const std::vector<Term>& glossary, std::string_view typed) {
  const std::string letters = search_letters(typed);
  std::size_t least = std::min<std::size_t>(letters.size() / 4, 2) + 1;
  std::string nearest;
  for (const Term& term : glossary) {
    for (const std::string_view name : names_in(term.name)) {
      const std::size_t distance = edit_distance(letters, search_letters(name));
      if (distance >= least) continue;
      least = distance;
      nearest = name;
    }
  }
  return nearest;
}

}  // namespace workbook
