// Built-in functions that concern a work-item's place in the launch, or its whole group. The driver
// sees only one work-item, so the runtime does their work.
#include <map>
#include <utility>

#include "text/text.hpp"
#include "trace/kernel/rewrite/function_writer.hpp"

namespace workbook::trace {
namespace {

// clang's numbers for memory_order and memory_scope.
constexpr const char* kAcquire = "2";
constexpr const char* kRelease = "3";
constexpr const char* kAcquireAndRelease = "4";
constexpr const char* kScopeOfGroup = "1";

bool is_for_sub_group(const std::string& name) {
  return name.starts_with("sub_group_");
}

// How a collective function combines values: "add", "min", "max" or "pick". Empty if it is not known.
std::string operation_of(const std::string& function) {
  if (function == "all" || function == "any") return function == "all" ? "min" : "max";
  if (function == "broadcast" || function == "shuffle" || function == "shuffle_xor") return "pick";
  const std::string last = function.substr(function.rfind('_') + 1);
  const bool folds = function.starts_with("reduce_") || function.starts_with("scan_");
  return folds && (last == "add" || last == "min" || last == "max") ? last : "";
}

// What an exclusive scan starts from.
std::string identity_of(const std::string& operation, const ClType& type) {
  if (operation == "add" || operation == "pick") return "0";
  if (!type.is_integer()) return operation == "min" ? "INFINITY" : "-INFINITY";
  const std::string highest = fmt::format("({})(~0ul >> (64 - 8 * sizeof({}) + {:d}))", type.base,
                                          type.base, !type.base.starts_with('u'));
  return operation == "min" ? highest : "~" + highest;
}

}  // namespace

bool FunctionWriter::is_meeting(const std::string& name) {
  return name == "barrier" || name == "wait_group_events" || name.starts_with("work_group_") ||
         is_for_sub_group(name);
}

std::optional<Value> FunctionWriter::work_item_function(const Node& node) {
  static const std::map<std::string, std::string> texts = {
      {"get_global_id", "wb_pick(wb_c->global_id, {}, 0)"},
      {"get_local_id", "wb_pick(wb_c->local_id, {}, 0)"},
      {"get_group_id", "wb_pick(wb_c->group_id, {}, 0)"},
      {"get_global_offset", "wb_pick(wb_c->header.global_offset, {}, 0)"},
      {"get_global_size", "wb_pick(wb_c->header.global_size, {}, 1)"},
      {"get_local_size", "wb_pick(wb_c->header.local_size, {}, 1)"},
      {"get_enqueued_local_size", "wb_pick(wb_c->header.local_size, {}, 1)"},
      {"get_num_groups", "wb_pick(wb_c->group_counts, {}, 1)"},
      {"get_work_dim", "wb_c->header.dimensions"},
      {"get_local_linear_id", "((size_t)wb_c->item)"},
      {"get_global_linear_id", "wb_global_linear_id(wb_c)"},
      {"get_sub_group_size", "(wb_sub_group_end(wb_c) - wb_sub_group_first(wb_c))"},
      {"get_max_sub_group_size", "wb_c->header.sub_group_size"},
      {"get_num_sub_groups", "((wb_c->group_size - 1) / wb_c->header.sub_group_size + 1)"},
      {"get_enqueued_num_sub_groups", "((wb_c->group_size - 1) / wb_c->header.sub_group_size + 1)"},
      {"get_sub_group_id", "(wb_c->item / wb_c->header.sub_group_size)"},
      {"get_sub_group_local_id", "(wb_c->item % wb_c->header.sub_group_size)"}};
  const auto found = texts.find(callee_name(node));
  if (found == texts.end()) return std::nullopt;
  const Value dimension = node.inner.size() > 1 ? value(node.inner[1]) : Value{};
  return Value{fmt::format(fmt::runtime(found->second), dimension.text), dimension.shadow};
}

void FunctionWriter::meet(const Node& node, const std::string& fences, const std::string& shadow) {
  pause_if(fmt::format("wb_meet(wb_c, {}, {}, {}, {}, {})", program_.site(node), round_,
                       is_for_sub_group(callee_name(node)) ? "WB_AT_SUB_GROUP" : "WB_AT_GROUP",
                       fences, shadow));
}

void FunctionWriter::fence(const Node& node, const std::string& flags, const std::string& order,
                           const std::string& scope) {
  emit("wb_fence(wb_c, {}, {}, wb_c11({}, {}));", program_.site(node), flags, order, scope);
}

// Fences too.
Value FunctionWriter::barrier(const Node& node) {
  const std::string& name = callee_name(node);
  const std::vector<Value> arguments = kept_arguments(node);
  const std::string& flags = arguments.front().text;
  use(node, arguments.front().shadow, "WB_AS_CONDITION");
  if (name == "atomic_work_item_fence") {
    fence(node, flags, arguments[1].text, arguments[2].text);
  } else if (name.ends_with("mem_fence")) {
    fence(node, flags,
          name == "mem_fence"        ? kAcquireAndRelease
          : name == "read_mem_fence" ? kAcquire
                                     : kRelease,
          kScopeOfGroup);
  } else if (is_meeting(name)) {
    // With a scope, it releases on the way in, and acquires on the way out.
    if (arguments.size() > 1) fence(node, flags, kRelease, arguments[1].text);
    meet(node, flags + " | WB_IS_BARRIER");
    if (arguments.size() > 1) fence(node, flags, kAcquire, arguments[1].text);
  } else {
    reject(node, "the function " + name);
  }
  return {"(void)0"};
}

std::pair<std::string, std::string> FunctionWriter::combined_by(
    const Node& node, const std::vector<Value>& arguments) {
  const std::string& name = callee_name(node);
  const std::string first = is_for_sub_group(name) ? "wb_sub_group_first(wb_c)" : "0";
  const std::string end = is_for_sub_group(name) ? "wb_sub_group_end(wb_c)" : "wb_c->group_size";
  if (contains(name, "scan_"))
    return {first, contains(name, "inclusive") ? "wb_c->item + 1" : "wb_c->item"};
  if (arguments.size() == 1) return {first, end};
  std::string lane = name.ends_with("xor") ? fmt::format("(wb_c->item - {}) ^ ", first) : "";
  lane += arguments[1].text;
  if (arguments.size() > 2) {
    lane += fmt::format(" + wb_c->header.local_size[0] * ({} + wb_c->header.local_size[1] * {})",
                        arguments[2].text, arguments.size() > 3 ? arguments[3].text : "0");
  }
  const std::string picked = temporary(
      "uint", fmt::format("{0} + wb_index(wb_c, {1}, {2}, {3}, {4} - {0})", first,
                          program_.site(node, 1, "the group"), lane, arguments[1].shadow, end));
  return {picked, picked + " + 1"};
}

// Each brings a value to the meeting, and then combines some of those that were brought.
Value FunctionWriter::collective(const Node& node) {
  const std::string& name = callee_name(node);
  const std::string function = name.substr(name.find("group_") + 6);
  if (function.ends_with("_pipe")) return once_for_all(node, function);
  const ClType type = type_of(node);
  const std::string operation = operation_of(function);
  if (operation.empty() || type.is_vector()) reject(node, "the function " + name);

  const std::vector<Value> arguments = kept_arguments(node);
  emit("*(__global {}*)&wb_item_at(wb_c, wb_c->item)->posted = {}{};", type.name(),
       function == "all" || function == "any" ? "!!" : "", arguments.front().text);
  meet(node, "0", arguments.front().shadow);
  const auto [first, end] = combined_by(node, arguments);
  Value result{temporary(type.name(), identity_of(operation, type)), temporary("uint", "0")};
  const std::string other = fmt::format("*(__global {}*)&wb_other->shared", type.name());
  emit("for (uint wb_k = {}; wb_k < {}; ++wb_k) {{", first, end);
  emit("__global wb_item* wb_other = wb_item_at(wb_c, wb_k);");
  emit("{} |= wb_other->shared_shadow;", result.shadow);
  if (operation == "min" || operation == "max") {
    emit("{0} = {1}({0}, {2});\n}}", result.text, operation, other);
  } else {
    emit("{} {} {};\n}}", result.text, operation == "add" ? "+=" : "=", other);
  }
  return result;
}

// One of them reserves or commits packets, by the function for a single work-item.
Value FunctionWriter::once_for_all(const Node& node, const std::string& function) {
  const std::vector<Value> arguments = kept_arguments(node);
  meet(node, "0");
  const char* first = is_for_sub_group(callee_name(node)) ? "wb_sub_group_first(wb_c)" : "0";
  const std::string text =
      fmt::format("{}({}, {})", function, arguments[0].text, arguments[1].text);
  if (function.starts_with("commit")) {
    emit("if (wb_first_back(wb_c, {})) {};", first, text);
    return {"(void)0"};
  }
  const std::string shared =
      fmt::format("*(__global reserve_id_t*)&wb_item_at(wb_c, {})->shared", first);
  emit("if (wb_first_back(wb_c, {})) {} = {};", first, shared, text);
  return {temporary("reserve_id_t", shared)};
}

// async_work_group_copy(to, from, count, event), and the same with a stride before the event.
Value FunctionWriter::start_copy(const Node& node) {
  const std::string& name = callee_name(node);
  const bool has_stride = name == "async_work_group_strided_copy";
  if (!has_stride && name != "async_work_group_copy") reject(node, "the function " + name);
  program_.needs.copies = true;
  const std::vector<Value> arguments = kept_arguments(node);
  std::string numbers = "0";
  for (std::size_t i = 2; i < arguments.size(); ++i) numbers = either(numbers, arguments[i].shadow);
  use(node, numbers, "WB_AS_INDEX");
  ClType element = *type_of(node.inner[1]).inner;
  const bool to_local = std::exchange(element.space, runtime::WB_GLOBAL) == runtime::WB_LOCAL;
  return {temporary(
      "uint", fmt::format("wb_start_copy(wb_c, {}, (size_t){}, {}, (size_t){}, {}, {}, {}, "
                          "sizeof({}), {}, {}, {})",
                          program_.site(node), arguments[0].text, arguments[0].shadow,
                          arguments[1].text, arguments[1].shadow, arguments[2].text,
                          has_stride ? arguments[3].text : "1", element.name(),
                          how(runtime::WB_READ, element, true), to_local, arguments.back().text))};
}

// It is no barrier: it orders only the copies before what follows.
Value FunctionWriter::wait_for_copies(const Node& node) {
  program_.needs.copies = true;
  const Value count = kept(value(node.inner[1]), type_of(node.inner[1]));
  const Value events = value(node.inner[2]);
  emit("for (int wb_k = 0; wb_k < {} && wb_k < WB_MOST_COPIES; ++wb_k) {{", count.text);
  const Value event = load({fmt::format("({})[wb_k]", events.text),
                            {.form = Form::number, .base = "uint"},
                            events.shadow,
                            true},
                           node.inner[2]);
  use(node, either(count.shadow, event.shadow), "WB_AS_CONDITION");
  emit("wb_await_copies(wb_c, {}, {});\n}}", program_.site(node), event.text);
  meet(node, "0");
  return {"(void)0"};
}

}  // namespace workbook::trace
