/// \file
/// What the parts of a review share. words.cpp, nodes.cpp, calls.cpp and private_memory.cpp each
/// look for some of the mistakes.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "trace/kernel/language/review.hpp"
#include "trace/kernel/rewrite/syntax_tree.hpp"
#include "trace/kernel/rewrite/types.hpp"

namespace workbook::trace {

class Reviewer {
 public:
  /// `version` is 120 for OpenCL C 1.2. The text before the offset `start` is not reviewed.
  Reviewer(const SyntaxTree& syntax, const SourceToReview& reviewed, int language_version,
           std::size_t start);

  /// Its form is `none` if the type is unknown, as after an error.
  [[nodiscard]] ClType type_of(const Node& node) const;
  /// Calls `visit` for each node of the program, in the order of the text.
  void for_each_node(const std::function<void(const Node&)>& visit) const;

  /// Both take the offset in the tree's text.
  void mistake(std::size_t at, std::string_view rule, Fields fields = {});
  void note(std::size_t at, std::string_view rule, Fields fields = {});
  [[nodiscard]] LanguageReview result() const;

  const SyntaxTree& tree;
  const SourceToReview& source;
  const int version;

 private:
  std::size_t start_;
  TypeNames types_;
  std::vector<Finding> mistakes_;
  std::vector<Finding> notes_;
};

/// Calls `visit` for the node and all that it holds.
void for_each_part(const Node& node, const std::function<void(const Node&)>& visit);

/// Keywords, names, numbers and directives. This needs only the tree's text.
void review_words(Reviewer& reviewer);
/// Single expressions, statements and declarations.
void review_nodes(Reviewer& reviewer);
/// The program's own functions, and how they call each other.
void review_calls(Reviewer& reviewer);
void review_private_memory(Reviewer& reviewer);

}  // namespace workbook::trace
