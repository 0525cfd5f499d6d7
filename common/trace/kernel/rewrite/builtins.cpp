// Built-in functions that concern one work-item. The driver's own still do the work.
#include <algorithm>
#include <cstdlib>

#include "text/text.hpp"
#include "trace/kernel/parameters.hpp"
#include "trace/kernel/rewrite/function_writer.hpp"

namespace workbook::trace {
namespace {

// `names` has a space before and after each.
bool is_among(std::string_view names, const std::string& name) {
  return contains(names, " " + name + " ");
}

bool is_atomic_function(const std::string& name) {
  return (name.starts_with("atomic_") || name.starts_with("atom_")) && name != "atomic_init" &&
         name != "atomic_work_item_fence";
}

std::string joined(const std::vector<Value>& arguments) {
  std::string text;
  for (const Value& argument : arguments) text += (text.empty() ? "" : ", ") + argument.text;
  return text;
}

// What the runtime must know of an atomic function, from its name.
struct AtomicForm {
  unsigned flags = 0;
  bool is_c11 = false;
  bool swaps = false;
  bool masks = false;
  std::size_t first_order = 2;  // Among the arguments of the _explicit form.

  explicit AtomicForm(std::string name) {
    name.erase(0, name.find('_') + 1);
    is_c11 = !is_among(" add sub xchg inc dec cmpxchg min max and or xor ", name);
    swaps = name == "cmpxchg" || name.starts_with("compare_exchange");
    const bool loads = name.starts_with("load");
    masks = name == "and" || name.starts_with("fetch_and");
    const bool stores = name.starts_with("store") || name.starts_with("flag_clear");
    if (loads) flags = runtime::WB_ONLY_LOADS;
    if (stores) flags = runtime::WB_ONLY_STORES;
    if (stores || name == "xchg" || name.starts_with("exchange")) flags |= runtime::WB_REPLACES;
    first_order = swaps ? 3 : loads || name.starts_with("flag") ? 1 : 2;
  }

  // An `and` with 0 sets the element too, whatever it held.
  [[nodiscard]] std::string replaces(const std::vector<Value>& arguments) const {
    return masks ? fmt::format(" | ({} == 0 ? WB_REPLACES : 0)", arguments[1].text) : "";
  }

  // That of a swap which fails is the second order.
  [[nodiscard]] std::string order_and_scope(const std::vector<Value>& arguments, bool fails) const {
    if (!is_c11) return "0";
    const auto given = [&](std::size_t position, const char* otherwise) {
      return position < arguments.size() ? arguments[position].text : otherwise;
    };
    return fmt::format("wb_c11({}, {})", given(first_order + (fails ? 1 : 0), "5"),
                       given(first_order + (swaps ? 2 : 1), "2"));
  }
};

// The column, row, width and height for the position {0} in the image {1}. The rows of all its
// slices count as one 2-D image.
std::string place_among_rows(std::string_view type) {
  const bool is_array = contains(type, "array");
  const bool is_one_row = contains(type, "1d") && !is_array;
  if (is_one_row) return "convert_int_sat({0}), 0, get_image_width({1}), 1";
  std::string row = "convert_int_sat({0}.y)";
  std::string height = contains(type, "1d") ? "get_image_array_size({1})" : "get_image_height({1})";
  if (contains(type, "3d") || (is_array && contains(type, "2d"))) {
    row = fmt::format("(uint){0} < {1} ? (long)convert_int_sat({{0}}.z) * {1} + {0} : -1", row,
                      height);
    height += is_array ? " * get_image_array_size({1})" : " * get_image_depth({1})";
  }
  return "convert_int_sat({0}.x), " + row + ", get_image_width({1}), " + height;
}

}  // namespace

bool FunctionWriter::builtin_pauses(const std::string& name) {
  return is_atomic_function(name) || is_meeting(name);
}

Value FunctionWriter::builtin(const Node& node) {
  const std::string& name = callee_name(node);
  if (name.empty()) reject(node, "a call through a pointer or a block");
  if (std::optional<Value> id = work_item_function(node)) return *id;
  if (name.ends_with("barrier") || name.ends_with("mem_fence") || name == "atomic_work_item_fence")
    return barrier(node);
  if (name == "wait_group_events") return wait_for_copies(node);
  if (is_meeting(name)) return collective(node);
  if (name.starts_with("async_work_group_")) return start_copy(node);
  if (is_atomic_function(name)) return atomic(node);
  if (name.starts_with("vload") || name.starts_with("vstore")) return vector_transfer(node);
  if (name.starts_with("read_image") || name.starts_with("write_image")) return image_access(node);
  if (name.starts_with("__builtin_nontemporal_")) return uncached_access(node);
  if (name == "printf") return print(node);
  if (is_among(" fract frexp lgamma_r modf remquo sincos read_pipe write_pipe atomic_init ", name))
    return builtin_with_pointers(node);
  return plain_builtin(node);
}

std::vector<Value> FunctionWriter::kept_arguments(const Node& node) {
  std::vector<Value> arguments;
  for (std::size_t i = 1; i < node.inner.size(); ++i) {
    const Value argument = value(node.inner[i]);
    arguments.push_back(kept(argument, type_of(node.inner[i])));
  }
  return arguments;
}

std::string FunctionWriter::guarded_call(const Node& node, const std::vector<Value>& arguments,
                                         const std::string& announced) {
  const ClType type = type_of(node);
  const std::string text = fmt::format("{}({})", callee_name(node), joined(arguments));
  if (!type.is(Form::none))
    return temporary(type.name(),
                     fmt::format("{} & WB_SKIP ? {} : {}", announced, type.zero(), text));
  emit("if (!({} & WB_SKIP)) {};", announced, text);
  return "(void)0";
}

Value FunctionWriter::plain_builtin(const Node& node) {
  const std::string& name = callee_name(node);
  const ClType type = type_of(node);
  const bool converts_pointer = is_among(" to_global to_local to_private ", name);
  if (contains(name, "sub_group") || contains(name, "work_group"))
    reject(node, "the function " + name);
  std::vector<Value> arguments;
  std::string shadow = "0";
  bool is_arithmetic = type.is(Form::number);
  for (std::size_t i = 1; i < node.inner.size(); ++i) {
    const ClType given = type_of(node.inner[i]);
    if (given.is(Form::pointer) && !converts_pointer && !name.ends_with("prefetch") &&
        name != "get_fence")
      reject(node, "the function " + name);
    is_arithmetic = is_arithmetic && given.is(Form::number);
    arguments.push_back(value(node.inner[i]));
    if (!given.is(Form::opaque))
      shadow = either(shadow, spread(arguments.back().shadow, given, type.lanes));
  }
  if (converts_pointer) shadow = arguments.front().shadow;
  if (name.starts_with("shuffle")) shadow = "0";  // Lanes that it leaves out may be unset.
  if (name == "select" && shadow != "0") {
    arguments[2] = kept(arguments[2], type_of(node.inner[3]));
    shadow = chosen_by_lanes(arguments[2], type, arguments[1], arguments[0]).shadow;
  }
  if (name.ends_with("prefetch")) return {"(void)0"};
  if (is_arithmetic) return {fmt::format("{}({})", name, joined(arguments)), shadow};
  return {guarded_call(node, arguments, "0"), shadow};
}

// Each pointer leads to one object, which the function writes. Only write_pipe reads it.
Value FunctionWriter::builtin_with_pointers(const Node& node) {
  const std::string& name = callee_name(node);
  const std::vector<Value> arguments = kept_arguments(node);
  std::string shadow = "0";
  std::string announced = "0";
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    if (type_of(node.inner[i + 1]).is(Form::number)) shadow = either(shadow, arguments[i].shadow);
  }
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const ClType type = type_of(node.inner[i + 1]);
    if (!type.is(Form::pointer)) continue;
    const Place target = pointed_to(arguments[i], *type.inner);
    const bool reads = name == "write_pipe";
    announced = announce(node, reads ? runtime::WB_READ : runtime::WB_WRITE, target,
                         fmt::format("{} & WB_LANES", shadow));
    if (reads && !target.type.is(Form::record)) use(node, announced, "WB_AS_STORED");
  }
  return {guarded_call(node, arguments, announced), shadow};
}

// clang's load or store that passes the cache by. To a program it is like any other.
Value FunctionWriter::uncached_access(const Node& node) {
  const std::vector<Value> arguments = kept_arguments(node);
  const Place target = pointed_to(arguments.back(), *type_of(node.inner.back()).inner);
  if (arguments.size() == 1) return load(target, node);
  store(target, arguments.front(), node);
  return {"(void)0"};
}

// Its strings must stay literals.
Value FunctionWriter::print(const Node& node) {
  std::vector<Value> arguments;
  for (std::size_t i = 1; i < node.inner.size(); ++i) {
    const Node& given = bare(node.inner[i]);
    arguments.push_back(given.kind == "StringLiteral" ? Value{program_.tree.text_of(given)}
                        : given.kind == "PredefinedExpr"
                            ? Value{'"' + function_.definition->name + '"'}
                            : value(node.inner[i]));
  }
  return {guarded_call(node, arguments, "(wb_c->header.is_repeat ? WB_SKIP : 0)")};
}

// vload4(offset, p), vstore_half2_rte(data, offset, p), vloada_half3(offset, p).
Value FunctionWriter::vector_transfer(const Node& node) {
  const std::string& name = callee_name(node);
  const bool stores = name.starts_with("vstore");
  const std::vector<Value> arguments = kept_arguments(node);
  const Value& offset = arguments[stores ? 1 : 0];
  const Value& pointer = arguments.back();
  const ClType element = *type_of(node.inner.back()).inner;
  const std::size_t lanes = type_of(stores ? node.inner[1] : node).lanes;
  const std::size_t bytes = size_of_type(element.base);
  const bool is_aligned = contains(name, "a_half");
  const std::size_t stride = bytes * (is_aligned && lanes == 3 ? 4 : lanes);
  const int op = stores ? runtime::WB_WRITE : runtime::WB_READ;
  const std::size_t flags = op | element.space << runtime::WB_SPACE_SHIFT |
                            bytes << runtime::WB_LANE_SHIFT |
                            (is_aligned ? stride : bytes) << runtime::WB_ALIGNMENT_SHIFT;
  const std::string announced = temporary(
      "uint",
      fmt::format("wb_access(wb_c, {}, {}, (size_t){} + {} * {}, {}, {:#x}, {}, {} & WB_LANES)",
                  program_.site(node, 0, is_aligned ? "" : element.base),
                  either(pointer.shadow, offset.shadow), pointer.text, offset.text, stride,
                  bytes * lanes, flags, round_, stores ? arguments.front().shadow : "0"));
  return {guarded_call(node, arguments, announced), stores ? "0" : announced};
}

Value FunctionWriter::atomic(const Node& node) {
  const AtomicForm form(callee_name(node));
  function_.has_atomics = program_.needs.atomics = true;
  program_.needs.c11 = program_.needs.c11 || form.is_c11;
  program_.note_atomic(node, form.swaps, discarded_ == &node);
  const std::vector<Value> arguments = kept_arguments(node);
  std::string operands = "0";
  std::string skipped = "0";
  for (std::size_t i = 1; i < arguments.size(); ++i) {
    const ClType type = type_of(node.inner[i + 1]);
    if (type.is(Form::pointer)) {  // C11's swap reads what it expects from there, and updates that.
      const Place expected = pointed_to(arguments[i], *type.inner);
      skipped = announce(node.inner[i + 1], runtime::WB_READ, expected, "0");
    }
    operands = either(operands, type.is(Form::pointer) ? skipped : arguments[i].shadow);
  }
  const unsigned flags = runtime::WB_ATOMIC | form.flags |
                         type_of(node.inner[1]).inner->space << runtime::WB_SPACE_SHIFT;
  const std::string announced = temporary(
      "uint",
      fmt::format("wb_before_atomic(wb_c, {0}, {1}, (size_t){2}, sizeof(*{2}), {3:#x} | {4} | "
                  "sizeof(*{2}) << WB_ALIGNMENT_SHIFT, {5}, {6})",
                  program_.site(node), arguments[0].shadow, arguments[0].text, flags,
                  form.order_and_scope(arguments, false) + form.replaces(arguments), round_,
                  operands));
  const std::string result = guarded_call(node, arguments, either(announced, skipped));
  const std::string missed = !form.swaps   ? "false"
                             : form.is_c11 ? "!" + result
                                           : fmt::format("{} != {}", result, arguments[1].text);
  pause_if(fmt::format("wb_after_atomic(wb_c, {}, {:#x} | {})", missed,
                       flags | (form.is_c11 ? runtime::WB_ONLY_LOADS : 0),
                       form.order_and_scope(arguments, form.swaps)));
  return {result, announced};
}

// A sampler may mix several pixels, and the nearest stands for them.
Value FunctionWriter::image_access(const Node& node) {
  const std::vector<Value> arguments = kept_arguments(node);
  const bool writes = callee_name(node).starts_with("write");
  const bool sampled = type_of(node.inner[2]).is(Form::opaque);
  const Value& image = arguments.front();
  const Value& position = arguments[sampled ? 2 : 1];
  program_.needs.images = true;
  const bool is_exact = type_of(node.inner[sampled ? 3 : 2]).is_integer();
  const std::string announced = temporary(
      "uint", fmt::format("wb_pixel(wb_c, {}, {}, {}, {}, {}, {}, {})", program_.site(node),
                          either(image.shadow, position.shadow),
                          fmt::format(fmt::runtime(place_among_rows(type_of(node.inner[1]).base)),
                                      position.text, image.text),
                          writes ? "WB_WRITE" : "WB_READ", sampled, round_,
                          writes ? arguments.back().shadow : "0"));
  if (writes && type_of(node.inner.back()).base != "half")
    emit("wb_note_colour(wb_c, as_uint4({}));", arguments.back().text);
  return {guarded_call(node, arguments, announced),
          writes || !is_exact ? "0" : spread(announced, {}, type_of(node).lanes)};
}

}  // namespace workbook::trace
