/// \file
/// Rewrites one function. variables.cpp, statements.cpp, expressions.cpp, places.cpp, builtins.cpp
/// and group_functions.cpp each hold a part of the class.
///
/// An expression becomes statements, which have all its effects, and a text without effects for its
/// value. Arithmetic stays in one text, so the driver rounds it as it would have. Beside each value
/// runs its shadow, which runtime/records.h describes.
#pragma once

#include <fmt/format.h>

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "trace/kernel/rewrite/program_writer.hpp"

namespace workbook::trace {

/// Fills in the function's text and facts. Throws Untraceable.
void write_function(ProgramWriter& program, Function& function);

struct Value {
  std::string text{};
  std::string shadow = "0";

  /// Whether it is known to be set, before the kernel runs.
  [[nodiscard]] bool is_set() const { return shadow == "0"; }
};

/// What an lvalue names: an object, or some lanes of a vector.
struct Place {
  std::string text{};  ///< The whole object.
  ClType type{};
  std::string shadow = "0";  ///< As a Variable's.
  bool in_memory = false;
  bool is_variable = false;  ///< All of one, and no element or member.
  bool is_member = false;    ///< Its struct may be packed, so its alignment is not checked.
  std::string variable_id{};
  std::string name{};
  std::string accessor{};    ///< ".xy", or "[k]".
  std::vector<int> lanes{};  ///< Those that the accessor picks.
  std::string lane_index{};  ///< In their place, if it is a subscript.
};

/// The shadow of a result that depends on both.
std::string either(const std::string& a, const std::string& b);
/// The shadow of a result with `lanes` lanes, which an operand of this type contributes.
std::string spread(const std::string& shadow, const ClType& operand, int lanes);

class FunctionWriter {
 public:
  /// `shadowed` has the variables that are known to need a shadow, and gets any others that do.
  FunctionWriter(ProgramWriter& program, Function& function, std::set<std::string>& shadowed);

  std::string write();

 private:
  using Form = ClType::Form;

  // variables.cpp
  [[noreturn]] void reject(const Node& node, const std::string& construct) const;
  [[nodiscard]] ClType type_of(const Node& node) const;
  template <typename... Arguments>
  void emit(fmt::format_string<Arguments...> line, Arguments&&... arguments) {
    code_.append(fmt::format(line, std::forward<Arguments>(arguments)...)).push_back('\n');
  }
  /// The statements that `write` emits, which are then not part of the code.
  std::string apart(const std::function<void()>& write);
  std::string fresh_name(const std::string& stem);
  /// Declares storage, in the frame if it must outlast a pause, and returns its text.
  std::string storage(const std::string& type, const std::string& stem, const std::string& start,
                      bool in_frame);
  std::string temporary(const std::string& type, const std::string& start);
  /// The value as it is now, in temporaries.
  Value kept(const Value& value, const ClType& type);
  void find_addressed(const Node& node, bool is_subscripted);
  bool pauses_in(const Node& node);
  std::string parameter(const Node& declaration);
  void declare_types(const Node& statement);
  void declare(const Node& declaration);
  Variable& declare_private(const Node& declaration, const ClType& type,
                            const std::optional<Value>& start);
  Variable& declare_constant(const Node& declaration, const ClType& type, const std::string& start);
  Variable& declare_local(const Node& declaration, const ClType& type);
  /// Adds the alignment that the source guarantees to the lines that set the region up.
  void note_alignment(int region, const Node& declaration, const ClType& type);
  const Variable& variable_for(const Node& reference);
  [[nodiscard]] bool is_constant(const Node& expression) const;
  /// A value, or for an array or a struct a list in braces.
  Value initialiser(const Node& expression);

  // statements.cpp
  void statement(const Node& node);
  void declare_all(const Node& node);
  /// That of a labelled statement, or the one that a `goto` leads to.
  std::string label_of(const Node& node);
  void block(const Node& node, const std::function<void()>& write);
  /// Runs `write` for an expression that is no part of another.
  void full_expression(const Node& expression, const std::function<void()>& write);
  Value condition(const Node& expression);
  void loop(const Node& node, const Node* test, const Node* step, const Node& body);
  /// Whether `part` has a pause that could come after `exit`, if that did not leave the function.
  bool pauses_after(const Node& exit, const Node& part);
  void return_statement(const Node& node);
  [[nodiscard]] std::string leave() const;
  /// Lets the other work-items run, if the condition holds.
  void pause_if(const std::string& test);

  // places.cpp
  Place place(const Node& node, bool is_accessed = true);
  static Place pointed_to(const Value& pointer, const ClType& type);
  Place subscript(const Node& node, bool is_accessed);
  Place member(const Node& node);
  Place swizzle(const Node& node);
  Place literal_place(const Node& node);
  Value address_of(const Place& where, const Node& node);
  /// The flags and sizes with which the runtime is told of an access to an object of this type.
  static std::string how(int op, const ClType& type, bool is_aligned);
  /// Emits the call that comes before an access, and returns its result.
  std::string announce(const Node& node, int op, const Place& where, const std::string& stored);
  Value load(const Place& where, const Node& node);
  void store(const Place& where, const Value& value, const Node& node);

  // expressions.cpp
  Value value(const Node& node);
  void discard(const Node& node);
  void use(const Node& node, const std::string& shadow, const char* as);
  Value cast(const Node& node);
  Value unary(const Node& node);
  Value binary(const Node& node);
  Value assignment(const Node& node);
  Value divisor(const Node& node);
  Value logical(const Node& node);
  Value conditional(const Node& node);
  Value chosen_by_lanes(const Value& mask, const ClType& type, const Value& yes, const Value& no);
  Value vector_literal(const Node& node);
  Value size_of(const Node& node);
  Value statement_expression(const Node& node);
  Value call(const Node& node, Function& callee);

  // builtins.cpp
  static bool builtin_pauses(const std::string& name);
  Value builtin(const Node& node);
  std::vector<Value> kept_arguments(const Node& node);
  /// The call, which is made only if `announced` allows it. The result is 0 otherwise.
  std::string guarded_call(const Node& node, const std::vector<Value>& arguments,
                           const std::string& announced);
  Value plain_builtin(const Node& node);
  Value builtin_with_pointers(const Node& node);
  Value uncached_access(const Node& node);
  Value print(const Node& node);
  Value vector_transfer(const Node& node);
  Value atomic(const Node& node);
  Value image_access(const Node& node);

  // group_functions.cpp
  static bool is_meeting(const std::string& name);
  std::optional<Value> work_item_function(const Node& node);
  void meet(const Node& node, const std::string& fences, const std::string& shadow = "0");
  void fence(const Node& node, const std::string& flags, const std::string& order,
             const std::string& scope);
  Value barrier(const Node& node);
  Value collective(const Node& node);
  /// The work-items whose values a collective function combines: the first, and one past the last.
  std::pair<std::string, std::string> combined_by(const Node& node,
                                                  const std::vector<Value>& arguments);
  Value once_for_all(const Node& node, const std::string& function);
  Value start_copy(const Node& node);
  Value wait_for_copies(const Node& node);

  ProgramWriter& program_;
  Function& function_;
  std::set<std::string>& shadowed_;
  TypeNames types_;
  ClType result_;
  std::map<std::string, Variable> variables_;  // By the id of the declaration.
  std::set<std::string> addressed_;            // Those whose address is taken.
  std::map<const Node*, bool> pauses_;
  std::map<std::string, std::string> labels_;
  std::set<std::string> local_names_;  // Of the types that it declares.
  std::string hoisted_;                // What must be declared before it.
  std::string frame_;
  std::string code_;
  std::string round_ = "wb_outer";
  std::string next_turn_;            // The label for `continue`.
  const Node* discarded_ = nullptr;  // The latest expression whose value is not used.
  int names_ = 0;
  int resumptions_ = 0;
  bool block_pauses_ = false;
  bool expression_pauses_ = false;
};

}  // namespace workbook::trace
