#include "trace/kernel/language/reviewer.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

namespace workbook::trace {

void for_each_part(const Node& node, const std::function<void(const Node&)>& visit) {
  visit(node);
  for (const Node& part : node.inner) for_each_part(part, visit);
}

Reviewer::Reviewer(const SyntaxTree& syntax, const SourceToReview& reviewed, int language_version,
                   std::size_t start)
    : tree(syntax), source(reviewed), version(language_version), start_(start) {
  const auto add_typedef = [&](const Node& node) {
    if (node.kind == "TypedefDecl") types_.add_typedef(node.name, node.type);
  };
  for (const Node& node : tree.prelude) add_typedef(node);
  for_each_node(add_typedef);
}

ClType Reviewer::type_of(const Node& node) const {
  try {
    return types_.parse(node.type);
  } catch (const Untraceable&) {
    return {};
  }
}

void Reviewer::for_each_node(const std::function<void(const Node&)>& visit) const {
  for (const Node& node : tree.declarations) for_each_part(node, visit);
}

void Reviewer::mistake(std::size_t at, std::string_view rule, Fields fields) {
  if (at < start_) return;
  mistakes_.push_back(finding_for(rule, std::move(fields), source.file, tree.line_at(at)));
}

void Reviewer::note(std::size_t at, std::string_view rule, Fields fields) {
  const auto same_rule = [&](const Finding& earlier) { return earlier.rule == rule; };
  if (at < start_ || std::any_of(notes_.begin(), notes_.end(), same_rule)) return;
  fields.insert(fields.end(), {{"file", source.file}, {"line", tree.line_at(at)}});
  notes_.push_back(finding_for(rule, std::move(fields), source.file, tree.line_at(at)));
}

LanguageReview Reviewer::result() const {
  if (mistakes_.empty()) return {std::nullopt, notes_};
  // What keeps the program from being run comes first.
  const auto rank = [](const Finding& finding) {
    return std::tuple(severity_of(finding) != Severity::wrong_output, finding.line);
  };
  return {*std::min_element(mistakes_.begin(), mistakes_.end(),
                            [&](const Finding& a, const Finding& b) { return rank(a) < rank(b); }),
          notes_};
}

}  // namespace workbook::trace
