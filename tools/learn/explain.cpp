#include <fmt/format.h>

#include <algorithm>

#include "cli/display.hpp"
#include "cli/rule_reference.hpp"
#include "learn/commands.hpp"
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

const ocl::KnownError& error_named(std::string_view name) {
  const std::string typed = bare_name(name);
  std::pair<std::size_t, const ocl::KnownError*> best{std::string::npos, nullptr};
  for (const ocl::KnownError& error : ocl::known_errors()) {
    const std::string known = bare_name(error.name);
    if (known == typed) return error;
    const bool is_part = typed.size() > 3 && contains(known, typed);
    const std::size_t distance = is_part ? 1 : edit_distance(typed, known);
    if (distance < best.first) best = {distance, &error};
  }
  for (const Rule& rule : all_rules()) {
    if (edit_distance(typed, bare_name(rule.id)) >= std::min<std::size_t>(best.first, 4)) continue;
    throw UsageError(
        fmt::format("there is no rule named \"{}\".\nDid you mean {}?", name, rule.id));
  }
  if (best.first > typed.size() / 2) {
    throw UsageError(
        fmt::format("there is no OpenCL error named \"{}\".\nTheir names start with CL_, and their "
                    "numbers are below 0. For a crash, try `workbook debug`.",
                    name));
  }
  throw UsageError(fmt::format("there is no OpenCL error named \"{}\".\nDid you mean {} ({})?",
                               name, best.second->name, best.second->code));
}

const ocl::KnownError& find_error(std::string_view what) {
  if (what.empty()) throw UsageError("name an error or a rule, as in `workbook explain -54`.");
  const std::string_view digits = what.substr(what.starts_with('-') ? 1 : 0);
  const bool number =
      !digits.empty() && digits.find_first_not_of("0123456789") == std::string::npos;
  return number ? error_numbered(digits) : error_named(what);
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

}  // namespace

int explain_error(const Course& course, const std::string& what) {
  if (const std::string text = about_finding(course, lower_case(trim(what))); !text.empty()) {
    fmt::print("{}", Display().task(parse_markdown(text)));
    return 0;
  }
  const ocl::KnownError& error = find_error(shorten(trim(what), 100));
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
  fmt::print("{}", Display().task(parse_markdown(text)));
  return 0;
}

}  // namespace workbook
