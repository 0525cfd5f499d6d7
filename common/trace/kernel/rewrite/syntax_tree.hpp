/// \file
/// A program's syntax tree, as clang prints it.
#pragma once

#include <cstddef>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "verdict/finding.hpp"

namespace workbook::trace {

/// A declaration, a statement or an expression. The fields have the names that clang gives them.
struct Node {
  std::string kind{};  ///< Empty for an absent part of a `for`.
  std::string id{};
  std::string name{};
  std::string mangled_name{};
  std::string type{};
  std::string argument_type{};  ///< Of `sizeof(type)`.
  std::string opcode{};
  std::string cast_kind{};
  std::string referenced_id{};  ///< A declaration, or a label.
  std::string referenced_kind{};
  std::string referenced_name{};
  std::string field{};          ///< The member that a union's initialiser is for.
  std::string storage_class{};  ///< "static" or "extern".
  std::size_t begin = 0;
  std::size_t end = 0;
  std::size_t location = 0;
  bool is_lvalue = false;
  bool is_postfix = false;
  bool is_arrow = false;
  bool is_selected = false;
  bool is_implicit = false;
  bool is_inline = false;
  bool has_initialiser = false;
  std::vector<Node> inner{};

  [[nodiscard]] bool has(std::string_view inner_kind) const;
};

/// The node inside any parentheses and implicit conversions.
const Node& bare(const Node& node);
/// The name of the function that `call` calls.
const std::string& callee_name(const Node& call);
bool is_kernel(const Node& function);

/// A `#define` or an `#include` that the preprocessor has carried out.
struct Directive {
  std::string text{};
  std::size_t offset = 0;  ///< Of the empty line that it has left.
};

/// clang's first error.
struct Rejection {
  std::string error{};
  int line = 0;            ///< In the source.
  std::size_t offset = 0;  ///< In the text, unless the preprocessor has found the error.
};

struct SyntaxTree {
  std::string text{};                ///< Preprocessed, and without clang's own header.
  std::vector<Node> prelude{};       ///< The declarations of that header.
  std::vector<Node> declarations{};  ///< The program's.
  std::vector<std::size_t> line_starts{};
  std::vector<int> source_lines{};   ///< For each line of the text, which of the source it is.
  std::vector<std::string> files{};  ///< Those that the source includes, if they are numbered.
  std::vector<Directive> directives{};
  std::optional<Rejection> rejection{};  ///< If there is one, the rest may be incomplete or empty.

  [[nodiscard]] std::string text_of(const Node& node) const;
  /// The line in the source.
  [[nodiscard]] int line_at(std::size_t offset) const;
  /// "7:3", as clang names the place of a struct that has no name.
  [[nodiscard]] std::string position_at(std::size_t offset) const;
};

/// Something in a program that cannot be traced. what() names it.
struct Untraceable : std::runtime_error {
  explicit Untraceable(const std::string& construct, int where = 0)
      : std::runtime_error(construct), line(where) {}
  explicit Untraceable(const Finding& not_opencl_c)
      : std::runtime_error(not_opencl_c.message), line(not_opencl_c.line), mistake(not_opencl_c) {}

  int line;
  /// Set if the program is at fault, and not the tracer.
  std::optional<Finding> mistake;
};

/// `clang` is the program and its arguments. Throws std::runtime_error if it cannot be run. With
/// `numbers_files`, the lines of the tree's `files[k]` are counted from (k + 1) × kLinesPerFile.
SyntaxTree parse_program(std::vector<std::string> clang, const std::string& source,
                         bool numbers_files = false);
/// clang's first error in the tree's text, when it is run with these arguments.
std::optional<Rejection> rejection_of(const std::vector<std::string>& clang,
                                      const SyntaxTree& tree);

}  // namespace workbook::trace
