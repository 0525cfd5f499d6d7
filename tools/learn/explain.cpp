#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "cli/display.hpp"
#include "cli/rule_reference.hpp"
#include "learn/commands.hpp"
#include "learn/glossary.hpp"
#include "ocl/error_reference.hpp"
#include "text/text.hpp"

namespace workbook {
namespace {

// "invalid_value" for "CL_INVALID_VALUE", and for "invalid value".
std::string bare_name(std::string_view name) {
  std::string bare = lower_case(name);
  std::replace_if(
      bare.begin(), bare.end(), [](char c) { return c == ' ' || c == '-'; }, '_');
  return bare.starts_with("cl_") ? bare.substr(3) : bare;
}

const ocl::KnownError& error_numbered(std::string_view digits) {
  for (const ocl::KnownError& error : ocl::known_errors()) {
    if (std::to_string(-error.code) == digits) return error;
  }
  throw UsageError(fmt::format(
      "-{} is no error code that the workbook knows.\nA driver may have codes of its own. Or was "
      "the status printed before it was set?",
      digits));
}

// Null if the text is no number and no error's name.
const ocl::KnownError* find_error(std::string_view what) {
  const std::string_view digits = what.substr(what.starts_with('-') ? 1 : 0);
  if (!digits.empty() && digits.find_first_not_of("0123456789") == std::string::npos)
    return &error_numbered(digits);
  for (const ocl::KnownError& error : ocl::known_errors()) {
    if (bare_name(error.name) == bare_name(what)) return &error;
  }
  return nullptr;
}

std::string nearest_topic(const std::vector<Term>& glossary, std::string_view name) {
  const std::string typed = bare_name(name);
  if (const std::string term = nearest_term(glossary, name); !term.empty())
    return fmt::format("Did you mean {}?", term);
  std::pair<std::size_t, const ocl::KnownError*> best{std::string::npos, nullptr};
  for (const ocl::KnownError& error : ocl::known_errors()) {
    const std::string known = bare_name(error.name);
    const bool is_part = typed.size() > 3 && contains(known, typed);
    const std::size_t distance = is_part ? 1 : edit_distance(typed, known);
    if (distance < best.first) best = {distance, &error};
  }
  for (const Rule& rule : all_rules()) {
    if (edit_distance(typed, bare_name(rule.id)) < std::min<std::size_t>(best.first, 4))
      return fmt::format("Did you mean {}?", rule.id);
  }
  if (best.first <= typed.size() / 2)
    return fmt::format("Did you mean {} ({})?", best.second->name, best.second->code);
  return "The names of errors start with CL_, and their numbers are below 0. For a crash, try "
         "`workbook debug`.";
}

std::string about_rule(const Rule& rule, const fs::path& page) {
  std::string text = fmt::format("# {}\n\nIt means: {}.\n\n{}\n\n# Its kind: {}\n{}\n", rule.id,
                                 escape_markdown(rule.title), advice_of(rule),
                                 escape_markdown(name_of(rule.kind)), background_of(rule.kind));
  std::string conditions;
  for (const SpecifiedCondition& row : conditions_in(fs::exists(page) ? read_file(page) : "")) {
    if (std::count(row.rules.begin(), row.rules.end(), rule.id) > 0)
      conditions += fmt::format("- {}\n", row.condition);
  }
  if (!conditions.empty()) text += "\n# What the specification rules out\n" + conditions;
  return text;
}

// Empty if no rule and no kind has this name.
std::string about_finding(const Course& course, const std::string& name) {
  const fs::path page = course.root / kRulesPage;
  const Rule* rule = rule_named(name);
  const std::optional<Kind> kind = kind_named(name);
  if (rule == nullptr && !kind) return "";
  const std::string text = rule != nullptr
                               ? about_rule(*rule, page)
                               : fmt::format("# {}\n\nIt means: {}.\n\n{}\n", escape_markdown(name),
                                             title_of(*kind), background_of(*kind));
  return fmt::format("{}\n# All rules\n```\n{}\n```\n", text, short_path(page));
}

std::string about_terms(const std::vector<Term>& terms, std::string_view typed) {
  std::string text;
  for (const Term& term : terms) {
    text += fmt::format("# {}\n\nMeaning: {}.\n\n", escape_markdown(term.name),
                        escape_markdown(term.meaning));
    if (!term.cuda.empty()) text += fmt::format("- In CUDA: {}\n", escape_markdown(term.cuda));
    if (!term.translations.empty())
      text += fmt::format("- In Chinese: {}\n", fmt::join(term.translations, " / "));
    if (!term.lesson.empty())
      text += fmt::format("- Lesson: {}\n", escape_markdown(short_path(term.lesson)));
    text += "\n";
  }
  constexpr int kMostRules = 4;
  int count = 0;
  for (const Rule& rule : all_rules()) {
    if (terms.empty() || !contains("_" + bare_name(rule.id) + "_", "_" + bare_name(typed) + "_"))
      continue;
    if (++count == 1) text += "# Rules about it\n";
    if (count <= kMostRules) text += fmt::format("- `workbook explain {}`\n", rule.id);
  }
  if (count > kMostRules) text += fmt::format("- {} more, in {}\n", count - kMostRules, kRulesPage);
  return text;
}

std::string about_error(const Course& course, const ocl::KnownError& error) {
  std::string text =
      fmt::format("# {} ({})\n\n{}\n\n# Usual causes\n- {}\n", error.name, error.code,
                  escape_markdown(error.meaning), escape_markdown(error.cause));
  for (const std::string_view cause : error.other_causes) {
    if (!cause.empty()) text += fmt::format("- {}\n", escape_markdown(cause));
  }
  text += "\n# Lesson\n";
  if (error.chapter.empty()) {
    text += "None: the course does not use this feature.\n";
  } else {
    const fs::path lesson = course.work_chapters() / to_path(error.chapter) / "README.md";
    text +=
        fmt::format("Chapter {}, \"{}\":\n```\n{}\n```\n", std::stoi(std::string(error.chapter)),
                    escape_markdown(error.section), short_path(lesson));
  }
  return text;
}

}  // namespace

int explain(const Course& course, const std::vector<std::string>& words) {
  const std::string what = shorten(trim(fmt::format("{}", fmt::join(words, " "))), 100);
  if (what.empty())
    throw UsageError("name an error, a rule or a term, as in `workbook explain -54`.");
  const std::vector<Term> glossary = glossary_of(course);
  std::string text = about_finding(course, lower_case(what));
  if (const ocl::KnownError* error = text.empty() ? find_error(what) : nullptr) {
    text = about_error(course, *error);
  } else if (rule_named(lower_case(what)) == nullptr) {
    // A kind of finding, such as a leak, may be a term too.
    text = about_terms(terms_named(glossary, what), what) + "\n" + text;
  }
  if (trim(text).empty()) {
    throw UsageError(fmt::format("there is no OpenCL error, rule or term named \"{}\".\n{}", what,
                                 nearest_topic(glossary, what)));
  }
  fmt::print("{}", Display().task(parse_markdown(text)));
  return 0;
}

}  // namespace workbook
