// Operators, conversions, and calls of the program's own functions.
#include <algorithm>
#include <utility>

#include "trace/kernel/rewrite/function_writer.hpp"

namespace workbook::trace {
namespace {

bool is_literal(const Node& node) {
  return node.kind == "IntegerLiteral" || node.kind == "FloatingLiteral" ||
         node.kind == "CharacterLiteral" || node.kind == "CXXBoolLiteralExpr" ||
         node.kind == "OffsetOfExpr";
}

bool only_wraps(const Node& node) {
  return node.kind == "ParenExpr" || node.kind == "ConstantExpr" ||
         node.kind == "ExprWithCleanups" || node.kind == "MaterializeTemporaryExpr" ||
         node.opcode == "__extension__";
}

std::string construct_named(const std::string& kind) {
  if (kind == "BlockExpr") return "a block";
  if (kind == "BinaryConditionalOperator") return "a ?: without its middle operand";
  return "an expression of clang's kind " + kind;
}

std::string all_lanes_if(const std::string& test, int lanes) {
  return fmt::format("({} ? {}u : 0)", test, (1U << lanes) - 1);
}

}  // namespace

std::string either(const std::string& a, const std::string& b) {
  return a == "0" || a == b ? b : b == "0" ? a : fmt::format("({} | {})", a, b);
}

std::string spread(const std::string& shadow, const ClType& operand, int lanes) {
  if (shadow == "0" || (operand.is(ClType::Form::number) && operand.lanes == lanes)) return shadow;
  return all_lanes_if(fmt::format("{} & WB_LANES", shadow), lanes);
}

Value FunctionWriter::value(const Node& node) {
  const std::string& kind = node.kind;
  if (is_literal(node)) return {program_.tree.text_of(node)};
  if (only_wraps(node)) return value(node.inner.front());
  if (kind == "GenericSelectionExpr") {
    return value(std::find_if(node.inner.begin(), node.inner.end(), [](const Node& association) {
                   return association.is_selected;
                 })->inner.back());
  }
  if (node.is_lvalue || kind == "MemberExpr" || kind == "ExtVectorElementExpr" ||
      kind == "ArraySubscriptExpr")
    return load(place(node), node);
  if (node.referenced_kind == "EnumConstantDecl") return {node.referenced_name};
  if (!node.cast_kind.empty() || kind == "AsTypeExpr") return cast(node);
  if (kind == "UnaryOperator") return unary(node);
  if (kind == "CompoundAssignOperator" || node.opcode == "=") return assignment(node);
  if (kind == "BinaryOperator") return binary(node);
  if (kind == "ConditionalOperator") return conditional(node);
  if (kind == "InitListExpr") return vector_literal(node);
  if (kind == "ImplicitValueInitExpr") return {type_of(node).zero()};
  if (kind == "UnaryExprOrTypeTraitExpr") return size_of(node);
  if (kind == "StmtExpr") return statement_expression(node);
  if (kind == "CallExpr") {
    Function* callee = program_.callee_of(node);
    return callee != nullptr ? call(node, *callee) : builtin(node);
  }
  reject(node, construct_named(kind));
}

void FunctionWriter::discard(const Node& node) {
  discarded_ = &bare(node);
  node.is_lvalue ? static_cast<void>(place(node, false)) : static_cast<void>(value(node));
}

void FunctionWriter::use(const Node& node, const std::string& shadow, const char* as) {
  if (shadow != "0")
    emit("wb_use(wb_c, {}, {}, {});", program_.site(node, runtime::WB_ATOMIC), shadow, as);
}

Value FunctionWriter::cast(const Node& node) {
  const Node& operand = node.inner.front();
  if (node.cast_kind == "LValueToRValue") return value(operand);
  if (node.cast_kind == "ArrayToPointerDecay") return address_of(place(operand, false), node);
  if (node.cast_kind == "ToVoid") {
    discard(operand);
    return {"(void)0"};
  }
  const ClType to = type_of(node);
  const ClType from = type_of(operand);
  Value from_value = value(operand);
  if (node.kind == "AsTypeExpr") {
    // Where the lanes differ, the result is unset only if all of the operand is.
    const bool same_lanes = from_value.is_set() || from.lanes == to.lanes;
    return {fmt::format("as_{}({})", to.name(), from_value.text),
            same_lanes ? from_value.shadow
                       : all_lanes_if(
                             fmt::format("({0} & {1}) == {1}", from_value.shadow, from.all_lanes()),
                             to.lanes)};
  }
  if (to.is(Form::number)) {
    return {fmt::format("(({})({}))", to.name(), from_value.text),
            spread(from_value.shadow, from, to.lanes)};
  }
  // The driver's compiler makes an implicit conversion of a pointer by itself.
  if (to.is(Form::pointer) && node.kind == "CStyleCastExpr" &&
      bare(operand).kind != "IntegerLiteral")
    from_value.text = fmt::format("(({})({}))", to.name(), from_value.text);
  return from_value;
}

Value FunctionWriter::unary(const Node& node) {
  const Node& operand = node.inner.front();
  if (node.opcode == "&") return address_of(place(operand, false), node);
  const ClType type = type_of(node);
  if (node.opcode != "++" && node.opcode != "--") {
    const Value single = value(operand);
    return {fmt::format("({} {})", node.opcode, single.text),
            spread(single.shadow, type_of(operand), type.lanes)};
  }
  const Place where = place(operand);
  const Value before = kept(load(where, node), type);
  const Value after{temporary(type.name(), before.text), before.shadow};
  emit("{}{};", node.opcode, after.text);
  store(where, after, node);
  return node.is_postfix ? before : after;
}

// OpenCL leaves the quotient open, and only some processors stop the program.
Value FunctionWriter::divisor(const Node& node) {
  const Node& operand = node.inner[1];
  const ClType type = type_of(operand);
  const bool divides = node.opcode.starts_with('/') || node.opcode.starts_with('%');
  const bool is_exact = type.is_integer() && type_of(node).is_integer();
  if (!divides || !is_exact || is_constant(operand)) return value(operand);
  Value by = kept(value(operand), type);
  emit("if ({}({} == ({})0)) {{", type.is_vector() ? "any" : "", by.text, type.name());
  emit("if (!({} & WB_LANES)) wb_report(wb_c, WB_DIVIDED_BY_ZERO, {}, 0, 0);", by.shadow,
       program_.site(operand, runtime::WB_FENCE + 1));
  emit("{} = ({})1;\n}}", by.text, type.name());
  return by;
}

Value FunctionWriter::binary(const Node& node) {
  if (node.opcode == ",") {
    discard(node.inner[0]);
    return value(node.inner[1]);
  }
  const ClType type = type_of(node);
  if ((node.opcode == "&&" || node.opcode == "||") && !type.is_vector()) return logical(node);
  const Value left = value(node.inner[0]);
  const Value right = divisor(node);
  // A compiler may assume that a signed integer never overflows, and turn a - b > 0 into a > b. That
  // would hide an overflow on one device, and not on another.
  const bool can_overflow = (node.opcode == "+" || node.opcode == "-" || node.opcode == "*") &&
                            (type.base == "int" || type.base == "long") && !type.is_vector() &&
                            type_of(node.inner[0]).is(Form::number);
  return {can_overflow ? fmt::format("(({0})((u{0})({1}) {2} (u{0})({3})))", type.base, left.text,
                                     node.opcode, right.text)
                       : fmt::format("({} {} {})", left.text, node.opcode, right.text),
          type.is(Form::pointer)
              ? either(left.shadow, right.shadow)
              : either(spread(left.shadow, type_of(node.inner[0]), type.lanes),
                       spread(right.shadow, type_of(node.inner[1]), type.lanes))};
}

Value FunctionWriter::assignment(const Node& node) {
  const ClType type = type_of(node);
  const Value right = divisor(node);
  const Place where = place(node.inner[0]);
  Value result;
  if (node.opcode == "=") {
    result = kept(right, type);
  } else {
    const Value before = load(where, node);
    result = kept({before.text,
                   either(before.shadow, spread(right.shadow, type_of(node.inner[1]), type.lanes))},
                  type);
    emit("{} {} {};", result.text, node.opcode, right.text);
  }
  store(where, result, node);
  return result;
}

// Without effects on its right, it is arithmetic. With them, it is a decision.
Value FunctionWriter::logical(const Node& node) {
  const Value left = value(node.inner[0]);
  Value right;
  const std::string effects = apart([&] { right = value(node.inner[1]); });
  const std::string unset_right = spread(right.shadow, type_of(node.inner[1]), 1);
  const char* goes_on = node.opcode == "&&" ? "" : "!";
  if (effects.empty()) {
    std::string shadow = spread(left.shadow, type_of(node.inner[0]), 1);
    const std::string test = right.is_set() ? left.text : temporary("int", "!!" + left.text);
    if (!right.is_set())
      shadow = either(shadow, fmt::format("({}{} ? {} : 0)", goes_on, test, unset_right));
    return {fmt::format("({} {} {})", test, node.opcode, right.text), shadow};
  }
  use(node, left.shadow, "WB_AS_CONDITION");
  Value result{temporary("int", "!!" + left.text), right.is_set() ? "0" : temporary("uint", "0")};
  emit("if ({}{}) {{\n{}{} = !!{};", goes_on, result.text, effects, result.text, right.text);
  if (!right.is_set()) emit("{} = {};", result.shadow, unset_right);
  emit("}}");
  return result;
}

Value FunctionWriter::conditional(const Node& node) {
  const ClType type = type_of(node);
  const ClType test_type = type_of(node.inner[0]);
  Value test = value(node.inner[0]);
  if (test_type.is_vector()) {
    test = kept(test, test_type);
    const auto branch = [&](const Node& part) {
      const Value lanes = value(part);
      return Value{lanes.text, spread(lanes.shadow, type_of(part), type.lanes)};
    };
    const Value yes = branch(node.inner[1]);
    const Value no = branch(node.inner[2]);
    return {fmt::format("({} ? {} : {})", test.text, yes.text, no.text),
            chosen_by_lanes(test, test_type, yes, no).shadow};
  }
  Value yes;
  Value no;
  const std::string yes_effects = apart([&] { yes = value(node.inner[1]); });
  const std::string no_effects = apart([&] { no = value(node.inner[2]); });
  const bool is_set = yes.is_set() && no.is_set();
  if (yes_effects.empty() && no_effects.empty()) {
    if (!is_set) test.text = temporary("int", "!!" + test.text);
    return {fmt::format("({} ? {} : {})", test.text, yes.text, no.text),
            either(spread(test.shadow, test_type, type.lanes),
                   is_set ? "0" : fmt::format("({} ? {} : {})", test.text, yes.shadow, no.shadow))};
  }
  use(node, test.shadow, "WB_AS_CONDITION");
  const bool has_value = !type.is(Form::none);
  Value result{has_value ? temporary(type.name(), "") : "(void)0",
               is_set ? "0" : temporary("uint", "")};
  const auto finish = [&](const Value& branch) {
    if (has_value) emit("{} = {};", result.text, branch.text);
    if (!is_set) emit("{} = {};", result.shadow, branch.shadow);
  };
  emit("if ({}) {{\n{}", test.text, yes_effects);
  finish(yes);
  emit("}} else {{\n{}", no_effects);
  finish(no);
  emit("}}");
  return result;
}

// Only its shadow is filled in. `mask` is in a temporary.
Value FunctionWriter::chosen_by_lanes(const Value& mask, const ClType& type, const Value& yes,
                                      const Value& no) {
  if (yes.is_set() && no.is_set()) return {"", mask.shadow};
  std::string bits = type.is_vector() ? "0" : fmt::format("{} != 0", mask.text);
  for (int lane = 0; type.is_vector() && lane < type.lanes; ++lane) {
    bits = either(bits, fmt::format("(uint)({0}.s{1:x} >> (8 * sizeof({0}.s0) - 1) & 1) << {1}",
                                    mask.text, lane));
  }
  const std::string chosen = temporary("uint", bits);
  return {"", either(mask.shadow,
                     fmt::format("(({0} & {1}) | (~{0} & {2}))", chosen, yes.shadow, no.shadow))};
}

Value FunctionWriter::vector_literal(const Node& node) {
  const ClType type = type_of(node);
  if (node.inner.empty()) return {type.zero()};
  if (!type.is_vector()) return value(node.inner.front());  // int one = {1};
  std::string texts;
  std::string shadow = "0";
  int lane = 0;
  for (const Node& part : node.inner) {
    const Value lanes = value(part);
    const ClType part_type = type_of(part);
    texts += (lane > 0 ? ", " : "") + lanes.text;
    if (!lanes.is_set()) {
      shadow = either(shadow,
                      fmt::format("(({} & {}) << {})", lanes.shadow, part_type.all_lanes(), lane));
    }
    lane += part_type.lanes;
  }
  return {fmt::format("(({})({}))", type.name(), texts), shadow};
}

Value FunctionWriter::size_of(const Node& node) {
  const ClType type =
      node.argument_type.empty() ? type_of(node.inner.front()) : types_.parse(node.argument_type);
  return {fmt::format("{}({})", node.name.ends_with("lignof") ? "__alignof__" : node.name,
                      type.name())};
}

Value FunctionWriter::statement_expression(const Node& node) {
  const Node& body = node.inner.front();
  const ClType type = type_of(node);
  if (type.is(Form::none)) {
    statement(body);
    return {"(void)0"};
  }
  Value result{temporary(type.name(), ""), temporary("uint", "")};
  block(body, [&] {
    for (std::size_t i = 0; i + 1 < body.inner.size(); ++i) statement(body.inner[i]);
    const Value last = value(body.inner.back());
    emit("{} = {};\n{} = {};", result.text, last.text, result.shadow, last.shadow);
  });
  return result;
}

Value FunctionWriter::call(const Node& node, Function& callee) {
  function_.has_atomics = function_.has_atomics || callee.has_atomics;
  function_.regions.insert(callee.regions.begin(), callee.regions.end());
  std::string arguments = fmt::format("wb_round({}, {})", round_, program_.site(node));
  for (const Value& argument : kept_arguments(node))
    arguments += fmt::format(", {}, {}", argument.text, argument.shadow);
  const int resumption = callee.pauses ? ++resumptions_ : 0;
  if (callee.pauses) {
    // After a pause the call is made again, and the callee goes on where it was.
    const std::string frame = callee.name + "_frame";
    const std::string field = fmt::format("struct {0} {0};\n", frame);
    if (frame_.find(field) == std::string::npos) frame_ += field;
    emit("wb_f->{}.wb_at = 0;\nwb_resume_{}:;", frame, resumption);
    arguments = fmt::format("&wb_f->{}, {}", frame, arguments);
  }
  const std::string text = fmt::format("{}(wb_c, {})", callee.name, arguments);
  const ClType type = type_of(node);
  Value result{"(void)0"};
  if (type.is(Form::none)) {
    emit("{};", text);
  } else {
    result.text = temporary(type.name(), text);
  }
  if (callee.pauses) emit("if (wb_c->paused) {{ wb_f->wb_at = {}; {} }}", resumption, leave());
  if (callee.returns_shadow) result.shadow = temporary("uint", "wb_c->returned");
  return result;
}

}  // namespace workbook::trace
