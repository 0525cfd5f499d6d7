// Lvalues, and the loads and stores that use them.
#include <algorithm>
#include <utility>

#include "text/text.hpp"
#include "trace/kernel/parameters.hpp"
#include "trace/kernel/rewrite/function_writer.hpp"

namespace workbook::trace {
namespace {

// Which of `count` lanes an accessor picks: "xy", "s0F", "hi" or "even".
std::vector<int> lanes_named(const std::string& accessor, int count) {
  const int half = (count + 1) / 2;
  std::vector<int> lanes;
  if (accessor == "lo" || accessor == "hi" || accessor == "even" || accessor == "odd") {
    const int step = accessor == "lo" || accessor == "hi" ? 1 : 2;
    const int first = accessor == "hi" ? half : accessor == "odd" ? 1 : 0;
    for (int k = 0; k < half; ++k) lanes.push_back(first + step * k);
    return lanes;
  }
  const std::string letters = lower_case(accessor);
  const bool is_numbered = letters.front() == 's';
  for (const char letter : letters.substr(is_numbered ? 1 : 0)) {
    const std::string_view order = is_numbered ? "0123456789abcdef" : "xyzwrgba";
    lanes.push_back(static_cast<int>(order.find(letter)) % (is_numbered ? 16 : 4));
  }
  return lanes;
}

bool are_in_a_row(const std::vector<int>& lanes) {
  return std::adjacent_find(lanes.begin(), lanes.end(), [](int a, int b) { return b != a + 1; }) ==
         lanes.end();
}

// The shadow of the lanes that the place picks, from that of its whole vector.
std::string gathered(const Place& where, const std::string& whole) {
  if (whole == "0" || where.accessor.empty()) return whole;
  if (!where.lane_index.empty()) return fmt::format("({} >> {} & 1)", whole, where.lane_index);
  if (are_in_a_row(where.lanes)) {
    return fmt::format("({} >> {} & {})", whole, where.lanes.front(),
                       (1U << where.lanes.size()) - 1);
  }
  std::string bits = "0";
  for (std::size_t k = 0; k < where.lanes.size(); ++k)
    bits = either(bits, fmt::format("(({} >> {} & 1) << {})", whole, where.lanes[k], k));
  return bits;
}

// The reverse: the shadow of a value, moved to the lanes into which it is stored.
std::string scattered(const Place& where, const std::string& part) {
  if (part == "0") return part;
  if (!where.lane_index.empty()) return fmt::format("(({} & 1) << {})", part, where.lane_index);
  std::string bits = "0";
  for (std::size_t k = 0; k < where.lanes.size(); ++k)
    bits = either(bits, fmt::format("(({} >> {} & 1) << {})", part, k, where.lanes[k]));
  return bits;
}

}  // namespace

Place FunctionWriter::place(const Node& node, bool is_accessed) {
  const std::string& kind = node.kind;
  if (kind == "ParenExpr" || (node.is_lvalue && node.cast_kind == "NoOp"))
    return place(node.inner.front(), is_accessed);
  if (kind == "DeclRefExpr" && node.is_lvalue) {
    const Variable& variable = variable_for(node);
    return {.text = variable.text,
            .type = variable.type,
            .shadow = variable.shadow,
            .in_memory = variable.region != 0,
            .is_variable = true,
            .variable_id = node.referenced_id,
            .name = variable.name};
  }
  if (kind == "UnaryOperator" && node.opcode == "*")
    return pointed_to(value(node.inner[0]), type_of(node));
  if (kind == "ArraySubscriptExpr") return subscript(node, is_accessed);
  if (kind == "MemberExpr") return member(node);
  if (kind == "ExtVectorElementExpr") return swizzle(node);
  if (kind == "CompoundLiteralExpr" || kind == "StringLiteral") return literal_place(node);
  if (kind == "PredefinedExpr") reject(node, "__func__ outside a call of printf");
  if (node.is_lvalue && kind != "GenericSelectionExpr")
    reject(node, "an lvalue of the kind " + kind);
  // A part of a value, such as a lane of a sum.
  const Value whole = value(node);
  const ClType type = type_of(node);
  return {"(" + whole.text + ")", type, whole.is_set() ? "0" : temporary("uint", whole.shadow)};
}

Place FunctionWriter::pointed_to(const Value& pointer, const ClType& type) {
  return {"(*" + pointer.text + ")", type, pointer.shadow, true};
}

Place FunctionWriter::subscript(const Node& node, bool is_accessed) {
  const bool is_swapped = type_of(node.inner[1]).is(Form::pointer);  // 3[a]
  const Node& base = node.inner[is_swapped ? 1 : 0];
  const Node& position = node.inner[is_swapped ? 0 : 1];
  const bool of_array = base.cast_kind == "ArrayToPointerDecay";
  if (!of_array && type_of(base).is(Form::pointer)) {
    const Value pointer = value(base);
    const Value index = value(position);
    return {fmt::format("({})[{}]", pointer.text, index.text), type_of(node),
            either(pointer.shadow, index.shadow), true};
  }

  Place part = place(of_array ? base.inner.front() : base);
  Value index = value(position);
  const auto check = [&](std::size_t length) {
    index = {temporary("long", fmt::format("wb_index(wb_c, {}, {}, {}, {})",
                                           program_.site(node, runtime::WB_FENCE, part.name),
                                           index.text, index.shadow, length))};
  };
  if (!of_array) {
    if (!part.accessor.empty()) reject(node, "a subscript of some lanes of a vector");
    check(part.type.lanes);
    part.accessor = "[" + index.text + "]";
    part.lane_index = index.text;
    return part;
  }
  // A variable's own bounds are checked with the access. A struct's last array may be a short
  // name for a longer one.
  if (!part.in_memory || (is_accessed && !part.is_variable && part.type.length > 1))
    check(part.type.length);
  part.text += "[" + index.text + "]";
  if (part.in_memory) {
    part.shadow = either(part.shadow, index.shadow);
  } else if (part.shadow != "0") {
    part.shadow += "[" + index.text + "]";
  }
  part.type = ClType(*part.type.inner);
  part.is_variable = false;
  return part;
}

Place FunctionWriter::member(const Node& node) {
  const Node& whole = node.inner.front();
  Place part = node.is_arrow ? pointed_to(value(whole), *type_of(whole).inner) : place(whole);
  const int space = part.type.space;
  if (!node.name.empty()) part.text += "." + node.name;  // An anonymous union has no name.
  part.type = type_of(node);
  part.type.space = space;
  if (!part.in_memory) part.shadow = "0";
  part.is_variable = false;
  part.is_member = true;
  part.name = node.name;
  return part;
}

Place FunctionWriter::swizzle(const Node& node) {
  const Node& whole = node.inner.front();
  const ClType type = type_of(whole);
  Place part = type.is(Form::pointer) ? pointed_to(value(whole), *type.inner) : place(whole);
  const std::string& text = program_.tree.text;
  const std::size_t start = text.find_last_of(".> \t\n", node.end - 1) + 1;
  const std::string accessor = text.substr(start, node.end - start);
  std::vector<int> lanes =
      lanes_named(accessor, part.accessor.empty() ? part.type.lanes : type.lanes);
  // The upper half of three lanes has a fourth, which holds nothing.
  for (int& lane : lanes) {
    if (!part.accessor.empty()) lane = lane < std::ssize(part.lanes) ? part.lanes[lane] : 15;
  }
  part.lanes = std::move(lanes);
  part.accessor += "." + accessor;
  return part;
}

Place FunctionWriter::literal_place(const Node& node) {
  ClType type = type_of(node);
  if (type.is(Form::number)) {
    const Value whole = value(node.inner.front());
    return {whole.text, type, whole.is_set() ? "0" : temporary("uint", whole.shadow)};
  }
  const Variable& variable = node.kind == "StringLiteral"
                                 ? declare_constant(node, type, program_.tree.text_of(node))
                                 : declare_private(node, type, initialiser(node.inner.front()));
  return {variable.text, type, variable.shadow, true, true};
}

Value FunctionWriter::address_of(const Place& where, const Node& node) {
  if (!where.in_memory || !where.accessor.empty()) reject(node, "the address of a temporary value");
  return {where.type.is(Form::array) && node.kind != "UnaryOperator" ? where.text
                                                                     : "(&" + where.text + ")",
          where.shadow};
}

std::string FunctionWriter::how(int op, const ClType& type, bool is_aligned) {
  unsigned flags = op | type.space << runtime::WB_SPACE_SHIFT;
  if (type.is_vector()) flags |= size_of_type(type.base) << runtime::WB_LANE_SHIFT;
  if (type.is(Form::record)) flags |= runtime::WB_STRUCT | 4U << runtime::WB_LANE_SHIFT;
  if (!is_aligned) return fmt::format("{:#x}", flags);
  return fmt::format("({:#x} | __alignof__({}) << WB_ALIGNMENT_SHIFT)", flags, type.name());
}

std::string FunctionWriter::announce(const Node& node, int op, const Place& where,
                                     const std::string& stored) {
  const std::string type = where.type.is(Form::number) ? where.type.name() : "";
  return temporary(
      "uint", fmt::format("wb_access(wb_c, {0}, {1}, (size_t)&{2}, sizeof({2}), {3}, {4}, {5})",
                          program_.site(node, op, type), where.shadow, where.text,
                          how(op, where.type, !where.is_member), round_, stored));
}

Value FunctionWriter::load(const Place& where, const Node& node) {
  if (!where.in_memory) return {where.text + where.accessor, gathered(where, where.shadow)};
  std::string shadow = announce(node, runtime::WB_READ, where, "0");
  const std::string loaded =
      temporary(where.type.name(),
                fmt::format("{} & WB_SKIP ? {} : {}", shadow, where.type.zero(), where.text));
  if (where.type.lanes == 3) shadow = fmt::format("({} & 7)", shadow);
  return {loaded + where.accessor, gathered(where, shadow)};
}

void FunctionWriter::store(const Place& where, const Value& value, const Node& node) {
  const bool is_whole = where.accessor.empty();
  const std::string shadow = is_whole ? value.shadow : scattered(where, value.shadow);
  const std::string other_lanes = is_whole ? "0" : fmt::format("~{}", scattered(where, "0xFFFFu"));
  if (where.in_memory) {
    const std::string stored = either(value.is_set() ? "0" : fmt::format("({} & WB_LANES)", shadow),
                                      is_whole ? "0" : fmt::format("({} << 16)", other_lanes));
    emit("if (!({} & WB_SKIP))", announce(node, runtime::WB_WRITE, where, stored));
  } else if (where.variable_id.empty()) {
    reject(node, "an assignment to a temporary value");
  } else if (where.shadow != "0") {
    emit("{} = {};", where.shadow,
         is_whole ? shadow : either(fmt::format("({} & {})", where.shadow, other_lanes), shadow));
  } else if (!value.is_set()) {
    shadowed_.insert(where.variable_id);
  }
  emit("{}{} = {};", where.text, where.accessor, value.text);
}

}  // namespace workbook::trace
