/// \file
/// A program's syntax tree, as clang prints it.
#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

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
  std::string field{};  ///< The member that a union's initialiser is for.
  std::size_t begin = 0;
  std::size_t end = 0;
  std::size_t location = 0;
  bool is_lvalue = false;
  bool is_postfix = false;
  bool is_arrow = false;
  bool is_selected = false;
  bool is_implicit = false;
  bool has_initialiser = false;
  std::vector<Node> inner{};

  [[nodiscard]] bool has(std::string_view inner_kind) const;
};

struct SyntaxTree {
  std::string text{};                ///< Preprocessed, and without clang's own header.
  std::vector<Node> prelude{};       ///< The declarations of that header.
  std::vector<Node> declarations{};  ///< The program's.
  std::vector<std::size_t> line_starts{};
  std::vector<int> source_lines{};  ///< For each line of the text, which of the source it is.

  [[nodiscard]] std::string text_of(const Node& node) const;
  /// The line in the source.
  [[nodiscard]] int line_at(std::size_t offset) const;
  /// "7:3", as clang names the place of a struct that has no name.
  [[nodiscard]] std::string position_at(std::size_t offset) const;
};

/// Something in a program that cannot be traced. what() names it.
struct Untraceable : std::runtime_error {
  explicit Untraceable(const std::string& construct, int where = 0, const char* instead = nullptr)
      : std::runtime_error(construct), line(where), replacement(instead) {}

  int line;
  /// What to write in its place, if it is no OpenCL C, though some compilers accept it.
  const char* replacement;
};

/// `clang` is the program and its arguments. Throws Untraceable if it rejects the source, and
/// std::runtime_error if it cannot be run.
SyntaxTree parse_program(std::vector<std::string> clang, const std::string& source);
/// The source as a compiler that is not clang would see it, but for the macros of clang's header.
std::string text_for_other_compilers(std::vector<std::string> clang, const std::string& source);

}  // namespace workbook::trace
