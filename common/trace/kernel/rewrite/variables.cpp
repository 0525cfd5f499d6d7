// A function's outline, and where each of its variables is kept.
#include <algorithm>
#include <utility>

#include "text/text.hpp"
#include "trace/kernel/rewrite/function_writer.hpp"

namespace workbook::trace {
namespace {

// The variable of which an lvalue is a part, or "".
std::string root_of(const Node& lvalue) {
  if (lvalue.kind == "DeclRefExpr") return lvalue.referenced_id;
  const bool is_part = lvalue.kind == "ParenExpr" || lvalue.kind == "ExtVectorElementExpr" ||
                       lvalue.kind == "ArraySubscriptExpr" ||
                       lvalue.cast_kind == "ArrayToPointerDecay" ||
                       (lvalue.kind == "MemberExpr" && !lvalue.is_arrow);
  return is_part ? root_of(lvalue.inner.front()) : "";
}

// The type that has a `uint` for each element.
std::string shadow_type(const ClType& type) {
  return type.is(ClType::Form::array)
             ? fmt::format("__typeof__({}[{}])", shadow_type(*type.inner), type.length)
             : "uint";
}

const Node* initialiser_of(const Node& declaration) {
  return declaration.has_initialiser ? &declaration.inner.front() : nullptr;
}

// The number in its `aligned` attribute, or 1 if it has none. 0 stands for any other argument.
unsigned long stated_alignment(const SyntaxTree& tree, const Node& declaration) {
  unsigned long stated = 1;
  for (const Node& part : declaration.inner) {
    if (part.kind != "AlignedAttr") continue;
    const std::string number = part.inner.empty() ? "" : tree.text_of(part.inner.front());
    if (number.empty() || number.find_first_not_of("0123456789") != std::string::npos) return 0;
    stated = std::max(stated, std::stoul(number, nullptr, 0));
  }
  return stated;
}

}  // namespace

void write_function(ProgramWriter& program, Function& function) {
  // Most variables are always set, and need no shadow. Each pass finds more of the others.
  std::set<std::string> shadowed;
  std::string text;
  for (std::size_t known = 0; text.empty() || known != shadowed.size();) {
    known = shadowed.size();
    text = FunctionWriter(program, function, shadowed).write();
  }
  function.text = std::move(text);
}

FunctionWriter::FunctionWriter(ProgramWriter& program, Function& function,
                               std::set<std::string>& shadowed)
    : program_(program), function_(function), shadowed_(shadowed), types_(program.types) {}

std::string FunctionWriter::write() {
  const Node& definition = *function_.definition;
  const Node& body = *std::find_if(definition.inner.begin(), definition.inner.end(),
                                   [](const Node& part) { return part.kind == "CompoundStmt"; });
  // "float (int) __attribute__((ext_vector_type(4)))" returns a float4.
  const std::size_t attributes = definition.type.rfind(") __attribute__");
  result_ =
      types_.parse(definition.type.substr(0, definition.type.find('(')) +
                   (attributes != std::string::npos ? definition.type.substr(attributes + 1) : ""));
  find_addressed(body, false);
  function_.pauses = block_pauses_ = pauses_in(body);

  std::string parameters =
      function_.pauses ? fmt::format(", __private struct {}_frame* wb_f", function_.name) : "";
  parameters += ", uint wb_outer";
  for (const Node& part : definition.inner) {
    if (part.kind == "ParmVarDecl") parameters += parameter(part);
  }
  statement(body);
  if (!result_.is(Form::none) && (body.inner.empty() || body.inner.back().kind != "ReturnStmt")) {
    function_.returns_shadow = true;
    emit("wb_c->returned = {};", result_.all_lanes());
  }
  emit("{}", leave());

  std::string text;
  for (const std::string& name : local_names_)
    text += fmt::format("#define {0} {1}_{0}\n", name, function_.name);
  text += hoisted_;
  if (function_.pauses)
    text += fmt::format("struct {}_frame {{\nuint wb_at;\n{}}};\n", function_.name, frame_);
  text += fmt::format("static {} {}(wb_context wb_c{}) {{\n", result_.name(), function_.name,
                      parameters);
  for (int k = 1; k <= resumptions_; ++k)
    text += fmt::format("if (wb_f->wb_at == {0}) goto wb_resume_{0};\n", k);
  text += code_ + "}\n";
  for (const std::string& name : local_names_) text += fmt::format("#undef {}\n", name);
  return text;
}

void FunctionWriter::reject(const Node& node, const std::string& construct) const {
  throw Untraceable(construct, program_.tree.line_at(node.begin));
}

ClType FunctionWriter::type_of(const Node& node) const {
  if (contains(node.type, "(^")) reject(node, "a block");
  try {
    return types_.parse(node.type);
  } catch (const Untraceable& obstacle) {
    reject(node, obstacle.what());
  }
}

std::string FunctionWriter::apart(const std::function<void()>& write) {
  std::string before = std::exchange(code_, "");
  write();
  return std::exchange(code_, std::move(before));
}

std::string FunctionWriter::fresh_name(const std::string& stem) {
  return fmt::format("wb_{}{}", stem, ++names_);
}

std::string FunctionWriter::storage(const std::string& type, const std::string& stem,
                                    const std::string& start, bool in_frame) {
  std::string name = fresh_name(stem);
  if (!in_frame) {
    emit("{} {}{};", type, name, start.empty() ? "" : " = " + start);
    return name;
  }
  frame_ += fmt::format("{} {};\n", type, name);
  if (start.starts_with('{') || start.starts_with('"')) {
    emit(
        "{{ {0} wb_new = {1};\nwb_copy_private((__private uchar*)&wb_f->{2}, (__private "
        "uchar*)&wb_new, sizeof wb_new); }}",
        type, start, name);
  } else if (!start.empty()) {
    emit("wb_f->{} = {};", name, start);
  }
  return "wb_f->" + name;
}

std::string FunctionWriter::temporary(const std::string& type, const std::string& start) {
  return storage(type, "t", start, expression_pauses_);
}

Value FunctionWriter::kept(const Value& value, const ClType& type) {
  if (type.is(Form::opaque)) return value;
  const std::string shadow = value.is_set() ? "0" : temporary("uint", value.shadow);
  return {temporary(type.name(), value.text), shadow};
}

void FunctionWriter::find_addressed(const Node& node, bool is_subscripted) {
  if ((node.kind == "UnaryOperator" && node.opcode == "&") ||
      (node.cast_kind == "ArrayToPointerDecay" && !is_subscripted))
    addressed_.insert(root_of(node.inner.front()));
  for (const Node& part : node.inner)
    find_addressed(part, node.kind == "ArraySubscriptExpr" && &part == node.inner.data());
}

bool FunctionWriter::pauses_in(const Node& node) {
  if (const auto known = pauses_.find(&node); known != pauses_.end()) return known->second;
  bool pauses = false;
  if (node.kind == "CallExpr") {
    const Function* callee = program_.callee_of(node);
    pauses = callee != nullptr ? callee->pauses : builtin_pauses(callee_name(node));
  }
  for (const Node& part : node.inner) pauses = pauses_in(part) || pauses;
  return pauses_[&node] = pauses;
}

std::string FunctionWriter::parameter(const Node& declaration) {
  const ClType type = type_of(declaration);
  const std::string name = fresh_name("p");
  const std::string shadow = name + "_shadow";
  if (type.is(Form::opaque)) {
    variables_[declaration.id] = {declaration.name, type, name, shadow};
  } else {
    const bool is_set = !function_.is_called && !type.is(Form::pointer);
    declare_private(declaration, type, Value{name, is_set ? "0" : shadow});
  }
  return fmt::format(", {} {}, uint {}", type.name(), name, shadow);
}

// A frame is declared before its function, so the function's own types must be too. Macros give
// them names that no other function has.
void FunctionWriter::declare_types(const Node& statement) {
  const bool has_variables = statement.has("VarDecl");
  bool is_needed = false;
  for (const Node& part : statement.inner) {
    if (part.kind == "TypedefDecl") {
      types_.add_typedef(part.name, part.type);
      if (!contains(part.type, "struct ") && !contains(part.type, "union ") &&
          !contains(part.type, "enum "))
        continue;
    } else if (part.kind != "RecordDecl" && part.kind != "EnumDecl") {
      continue;
    }
    is_needed = true;
    if (!part.name.empty()) local_names_.insert(part.name);
    for (const Node& constant : part.inner) {
      if (constant.kind == "EnumConstantDecl") local_names_.insert(constant.name);
    }
    if (!has_variables) continue;
    const std::string name = function_.name + fresh_name("type");
    hoisted_ += fmt::format("typedef {} {};\n", program_.tree.text_of(part), name);
    types_.name_unnamed(program_.tree.position_at(part.location), name);
  }
  if (is_needed && !has_variables) hoisted_ += program_.tree.text_of(statement) + "\n";
}

bool FunctionWriter::is_constant(const Node& expression) const {
  if (expression.kind == "UnaryExprOrTypeTraitExpr") return true;
  if (expression.kind == "CallExpr" || expression.kind == "StmtExpr") return false;
  if (expression.kind == "DeclRefExpr" && expression.referenced_kind != "EnumConstantDecl") {
    const auto variable = variables_.find(expression.referenced_id);
    return variable != variables_.end() && variable->second.is_constant;
  }
  return std::all_of(expression.inner.begin(), expression.inner.end(),
                     [&](const Node& part) { return is_constant(part); });
}

void FunctionWriter::declare(const Node& declaration) {
  const ClType type = type_of(declaration);
  const Node* start = initialiser_of(declaration);
  if (type.space == runtime::WB_LOCAL) {
    declare_local(declaration, type);
  } else if (start != nullptr && !addressed_.contains(declaration.id) &&
             (type.is(Form::opaque) ||
              (type.is(Form::number) && type.is_const && is_constant(*start)))) {
    // It may be needed in a constant expression, such as a case label.
    const Value known = value(*start);
    variables_[declaration.id] = {.name = declaration.name,
                                  .type = type,
                                  .text = "(" + known.text + ")",
                                  .shadow = known.shadow,
                                  .is_constant = true};
  } else if (type.space != runtime::WB_PRIVATE) {
    declare_constant(declaration, type, start != nullptr ? initialiser(*start).text : "");
  } else if (start == nullptr) {
    declare_private(declaration, type, std::nullopt);
  } else {
    // `int sum = sum + x;` reads what nothing has set.
    variables_[declaration.id] = {declaration.name, type, type.zero(),
                                  std::to_string(type.all_lanes())};
    full_expression(*start, [&] { declare_private(declaration, type, initialiser(*start)); });
  }
}

Variable& FunctionWriter::declare_private(const Node& declaration, const ClType& type,
                                          const std::optional<Value>& start) {
  const bool is_array = type.is(Form::array);
  const bool in_frame = block_pauses_ || expression_pauses_;
  const std::string stem = declaration.name + "_";
  const std::string text = start ? start->text : is_array ? "{}" : type.zero();
  Variable variable{declaration.name, type};
  if (addressed_.contains(declaration.id) || type.element().is(Form::record) ||
      declaration.kind == "CompoundLiteralExpr") {
    variable.region = program_.region(declaration, declaration.name, type);
    variable.shadow = shadow_of_region(variable.region);
    variable.text = storage("__attribute__((aligned(64))) " + type.name(), stem, text, in_frame);
    const std::string size = fmt::format("{}_size_{}", function_.name, variable.region);
    hoisted_ += fmt::format("enum {{ {} = sizeof({}) }};\n", size, type.name());
    function_.regions[variable.region] =
        fmt::format("wb_add_variable(wb_c, {}, WB_PRIVATE, 0, {});\n", variable.region, size);
    note_alignment(variable.region, declaration, type);
    emit("wb_declare(wb_c, {}, (size_t)&{});", variable.region, variable.text);
    if (start) {
      announce(declaration, runtime::WB_WRITE, {variable.text, type, variable.shadow},
               is_array || start->is_set() ? "0" : fmt::format("({}) & WB_LANES", start->shadow));
    }
    return variables_[declaration.id] = variable;
  }

  if (!start || !start->is_set()) shadowed_.insert(declaration.id);
  if (shadowed_.contains(declaration.id)) {
    std::string first = start ? start->shadow : std::to_string(type.all_lanes());
    if (is_array && !first.starts_with('{')) first = "{}";
    variable.shadow = storage(shadow_type(type), stem + "shadow", first, in_frame);
    if (is_array && !start) {
      emit("wb_fill_shadows((__private uint*){0}, sizeof({0}) / 4, {1});", variable.shadow,
           type.element().all_lanes());
    }
  }
  variable.text = storage(type.name(), stem, text, in_frame);
  return variables_[declaration.id] = variable;
}

// It moves to program scope. So does a `static` variable, and a string.
Variable& FunctionWriter::declare_constant(const Node& declaration, const ClType& type,
                                           const std::string& start) {
  const int region = program_.region(declaration, declaration.name, type);
  const std::string name = fmt::format("wb_variable_{}", region);
  hoisted_ += fmt::format("{} {} {} __attribute__((aligned(128))){};\n",
                          type.space == runtime::WB_GLOBAL ? "__global" : "__constant", type.name(),
                          name, start.empty() ? "" : " = " + start);
  function_.regions[region] = fmt::format(
      "wb_add_variable(wb_c, {0}, {1}, (size_t)&{2}, sizeof {2});\n", region, type.space, name);
  note_alignment(region, declaration, type);
  return variables_[declaration.id] = {declaration.name, type, name, shadow_of_region(region),
                                       region};
}

// It becomes a part of the argument wb_local. PoCL 3.1 crashes where the address of a declared one
// reaches a function.
Variable& FunctionWriter::declare_local(const Node& declaration, const ClType& type) {
  const int region = program_.region(declaration, declaration.name, type);
  const std::string name = fmt::format("wb_variable_{}", region);
  hoisted_ += fmt::format("typedef {} {}_type;\n", type.name(), name);
  function_.regions[region] =
      fmt::format("wb_add_local(wb_c, {}, (size_t)wb_local, sizeof({}_type));\n", region, name);
  note_alignment(region, declaration, type);
  return variables_[declaration.id] = {
             declaration.name, type,
             fmt::format("(*(__local {}_type*)wb_base(wb_c, {}))", name, region),
             shadow_of_region(region), region};
}

void FunctionWriter::note_alignment(int region, const Node& declaration, const ClType& type) {
  const unsigned long stated = stated_alignment(program_.tree, declaration);
  if (stated == 0 || program_.has_aligned_typedef || !type.element().is(Form::number)) return;
  const std::string name = fmt::format("{}_alignment_{}", function_.name, region);
  hoisted_ += fmt::format("enum {{ {0} = __alignof__({1}) > {2} ? __alignof__({1}) : {2} }};\n",
                          name, type.element().name(), stated);
  function_.regions[region] += fmt::format("wb_set_alignment(wb_c, {}, {});\n", region, name);
}

const Variable& FunctionWriter::variable_for(const Node& reference) {
  const auto known = variables_.find(reference.referenced_id);
  if (known != variables_.end()) return known->second;
  const Node* global = program_.global_with(reference.referenced_id);
  if (global == nullptr) reject(reference, "this use of " + reference.referenced_name);
  Variable variable{global->name, type_of(*global), global->name};
  if (!variable.type.is(Form::opaque)) {
    variable.region = program_.region(*global, global->name, variable.type);
    variable.shadow = shadow_of_region(variable.region);
    function_.regions[variable.region] =
        fmt::format("wb_add_variable(wb_c, {0}, {1}, (size_t)&{2}, sizeof {2});\n", variable.region,
                    variable.type.space, global->name);
    note_alignment(variable.region, *global, variable.type);
  }
  return variables_[global->id] = variable;
}

Value FunctionWriter::initialiser(const Node& expression) {
  const ClType type = type_of(expression);
  const bool is_aggregate = type.is(Form::array) || type.is(Form::record);
  if (type.is(Form::array) && bare(expression).kind == "StringLiteral")
    return {program_.tree.text_of(bare(expression))};
  if (is_aggregate && expression.kind == "ImplicitValueInitExpr") return {"{}"};
  if (!is_aggregate || expression.kind != "InitListExpr") return value(expression);
  std::string texts = expression.field.empty() ? "" : "." + expression.field + " = ";
  std::string shadows;
  bool is_set = true;
  for (const Node& part : expression.inner) {
    const Value element = initialiser(part);
    texts += element.text + ", ";
    shadows += (element.is_set() && type_of(part).is(Form::array) ? "{}" : element.shadow) + ", ";
    is_set = is_set && element.is_set();
  }
  // The members of a struct that is made from a list count as set.
  return {"{" + texts + "}", is_set || type.is(Form::record) ? "0" : "{" + shadows + "}"};
}

}  // namespace workbook::trace
