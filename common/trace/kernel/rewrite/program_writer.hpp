/// \file
/// What the functions of a program share while it is rewritten.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "trace/kernel/program.hpp"
#include "trace/kernel/rewrite/types.hpp"

namespace workbook::trace {

/// A variable, as the rewritten code refers to it.
struct Variable {
  std::string name{};
  ClType type{};
  std::string text{};
  /// In memory, the shadow of its address. Otherwise the variable that holds its shadow, which has
  /// the same dimensions, or "0" if it is always set.
  std::string shadow = "0";
  int region = 0;            ///< Above 0 if it is in memory.
  bool is_constant = false;  ///< Its text is a constant expression.
};

struct Function {
  const Node* definition = nullptr;
  std::string name{};  ///< In the rewritten program.
  std::string text{};
  std::optional<Untraceable> obstacle{};
  bool is_called = false;
  bool is_being_written = false;
  /// It may return in its midst, to go on later. Its variables are then in a frame.
  bool pauses = false;
  bool has_atomics = false;
  bool returns_shadow = false;
  /// For the regions that it and its callees use: the lines with which a kernel sets each up.
  std::map<int, std::string> regions{};
};

/// Which parts of the runtime a program needs.
struct RuntimeNeeds {
  bool atomics = false;
  bool c11 = false;
  bool copies = false;
  bool images = false;
};

class ProgramWriter {
 public:
  explicit ProgramWriter(const SyntaxTree& syntax);

  TracedProgram write();

  /// The function that `call` calls, rewritten; null for a built-in. Throws Untraceable.
  Function* callee_of(const Node& call);
  /// The number of a place. One node may have several, each with a `role` of its own.
  int site(const Node& node, int role = 0, const std::string& name = "");
  void note_independent_loop(const Node& loop, bool is_independent);
  void note_atomic(const Node& call, bool swaps, bool ignores_result);
  int region(const Node& declaration, const std::string& name, const ClType& type);
  /// A variable at program scope; null if there is none with that id.
  const Node* global_with(const std::string& id) const;

  const SyntaxTree& tree;
  TypeNames types;
  RuntimeNeeds needs;
  /// A ClType does not keep a typedef's alignment, so that of every variable is then unknown.
  bool has_aligned_typedef = false;

 private:
  void note_functions(const Node& node);
  Function& written(Function& function);
  [[nodiscard]] std::string declarations() const;
  [[nodiscard]] std::string entry_point(const Function& kernel) const;

  TracedProgram program_;
  std::map<std::string, std::string> mangled_names_;  // By the id of each declaration.
  std::map<std::string, Function> functions_;         // By those names.
  std::map<std::string, const Node*> globals_;
  std::map<std::pair<const Node*, int>, int> sites_;
  std::map<const Node*, int> regions_;
  std::string bodies_;  // Callees first.
};

/// The shadow of an address in the region.
std::string shadow_of_region(int region);

}  // namespace workbook::trace
