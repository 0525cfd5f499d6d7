#include "trace/kernel/rewrite/program_writer.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "text/text.hpp"
#include "trace/kernel/language/review.hpp"
#include "trace/kernel/parameters.hpp"
#include "trace/kernel/rewrite/build_options.hpp"
#include "trace/kernel/rewrite/function_writer.hpp"
#include "verdict/kernel_words.hpp"

namespace workbook::trace {
namespace {

// Arguments and shared allocations need numbers too.
constexpr std::size_t kMostVariables = runtime::WB_MOST_REGIONS / 2;

std::string runtime_source(const RuntimeNeeds& needs, bool pauses) {
  std::string text = fmt::format(
      "#define WB_HAS_ATOMICS {:d}\n#define WB_HAS_C11 {:d}\n#define WB_HAS_COPIES {:d}\n"
      "#define WB_HAS_IMAGES {:d}\n#define WB_PAUSES {:d}\n"
      "typedef uint wb_u32;\ntypedef ulong wb_u64;\ntypedef long wb_i64;\n",
      needs.atomics, needs.c11, needs.copies, needs.images, pauses);
  for (const char* file : {"records.h", "state.cl", "memory.cl", "atomics.cl"})
    text += runtime::source_of(file);
  if (needs.copies) text += runtime::source_of("copies.cl");
  return text.append(runtime::source_of("scheduler.cl"));
}

// A kernel in a string of the host code has had no review before its build.
void reject_compiler_functions(const SyntaxTree& tree, const std::string& source,
                               const std::string& options, const std::string& clang) {
  const std::vector<std::string_view> words = kernel_tokens(source);
  if (std::none_of(words.begin(), words.end(), [&](std::string_view word) {
        return is_compiler_function(word) && contains(tree.text, word);
      }))
    return;
  const std::optional<Finding> mistake = review_language({source, "", options}, clang).mistake;
  if (mistake && mistake->rule == "not-opencl-c") throw Untraceable(*mistake);
}

Parameter parameter_for(const std::string& name, const ClType& type) {
  if (type.is(ClType::Form::pointer)) {
    const ClType& element = type.inner->element();
    const Passing passing = element.space == runtime::WB_LOCAL      ? Passing::local
                            : element.space == runtime::WB_CONSTANT ? Passing::constant
                                                                    : Passing::global;
    return {name, element.name(), passing, element.is_const || passing == Passing::constant};
  }
  if (!type.is(ClType::Form::opaque)) return {name, type.name()};
  const Passing passing = type.base == "sampler_t"       ? Passing::sampler
                          : contains(type.base, "pipe ") ? Passing::pipe
                                                         : Passing::image;
  return {name, type.base.substr(type.base.rfind(' ') + 1), passing,
          contains(type.base, "read_only")};
}

bool declares_aligned_typedef(const Node& node) {
  return node.kind == "TypedefDecl"
             ? node.has("AlignedAttr")
             : std::any_of(node.inner.begin(), node.inner.end(), declares_aligned_typedef);
}

std::vector<Parameter> parameters_in(const Node& kernel, const TypeNames& types) {
  std::vector<Parameter> parameters;
  for (const Node& node : kernel.inner) {
    if (node.kind == "ParmVarDecl")
      parameters.push_back(parameter_for(node.name, types.parse(node.type)));
  }
  return parameters;
}

}  // namespace

std::string shadow_of_region(int region) {
  return fmt::format("{:#x}u", region << runtime::WB_REGION_SHIFT);
}

ProgramWriter::ProgramWriter(const SyntaxTree& syntax) : tree(syntax) {
  for (const auto* part : {&tree.prelude, &tree.declarations}) {
    for (const Node& node : *part) {
      if (node.kind == "TypedefDecl") types.add_typedef(node.name, node.type);
      if (node.kind == "VarDecl") globals_[node.id] = &node;
    }
  }
  for (const Node& node : tree.declarations) note_functions(node);
  has_aligned_typedef =
      std::any_of(tree.declarations.begin(), tree.declarations.end(), declares_aligned_typedef);
  for (const Node& node : tree.declarations) {
    if (node.kind != "FunctionDecl" || !node.has("CompoundStmt")) continue;
    Function& function = functions_[node.mangled_name];
    function.definition = &node;
    function.name = fmt::format("wb_{}_{}", functions_.size(), node.name);
  }
  // A kernel that others call is no longer sure of its arguments.
  const auto note_calls = [&](const Node& node, const auto& recurse) -> void {
    const auto known = mangled_names_.find(node.referenced_id);
    if (known != mangled_names_.end() && functions_.contains(known->second))
      functions_[known->second].is_called = true;
    for (const Node& part : node.inner) recurse(part, recurse);
  };
  for (const Node& node : tree.declarations) note_calls(node, note_calls);
}

void ProgramWriter::note_functions(const Node& node) {
  if (node.kind == "FunctionDecl") mangled_names_[node.id] = node.mangled_name;
  for (const Node& part : node.inner) note_functions(part);
}

Function& ProgramWriter::written(Function& function) {
  if (function.text.empty() && !function.obstacle) {
    function.is_being_written = true;
    try {
      write_function(*this, function);
      bodies_ += function.text;
    } catch (const Untraceable& obstacle) {
      function.obstacle = obstacle;
      if (obstacle.line == 0) function.obstacle->line = tree.line_at(function.definition->location);
    }
    function.is_being_written = false;
  }
  return function;
}

Function* ProgramWriter::callee_of(const Node& call) {
  const auto name = mangled_names_.find(bare(call.inner.front()).referenced_id);
  if (name == mangled_names_.end() || !functions_.contains(name->second)) return nullptr;
  Function& function = functions_[name->second];
  if (function.is_being_written) {
    throw Untraceable(finding_for("not-opencl-c", {{"recursive", function.definition->name}}, "",
                                  tree.line_at(call.begin)));
  }
  if (written(function).obstacle) throw Untraceable(*function.obstacle);
  return &function;
}

int ProgramWriter::site(const Node& node, int role, const std::string& name) {
  const auto [entry, is_new] = sites_.try_emplace({&node, role}, program_.sites.size());
  if (is_new) program_.sites.push_back({tree.line_at(node.begin), name});
  return entry->second;
}

void ProgramWriter::note_independent_loop(const Node& loop, bool is_independent) {
  const int number = site(loop);
  program_.sites[number].last_line = is_independent ? tree.line_at(loop.end - 1) : 0;
}

void ProgramWriter::note_atomic(const Node& call, bool swaps, bool ignores_result) {
  const int number = site(call);
  program_.sites[number].swaps = swaps;
  program_.sites[number].ignores_result = ignores_result;
}

int ProgramWriter::region(const Node& declaration, const std::string& name, const ClType& type) {
  const auto [entry, is_new] = regions_.try_emplace(&declaration, program_.variables.size() + 1);
  if (!is_new) return entry->second;
  if (program_.variables.size() == kMostVariables)
    throw Untraceable(fmt::format("more than {} arrays and structs", kMostVariables));
  DeclaredVariable& variable = program_.variables.emplace_back(DeclaredVariable{name});
  if (type.element().is(ClType::Form::number)) variable.type = type.element().name();
  variable.element = size_of_type(variable.type);
  for (const ClType* part = &type; part->is(ClType::Form::array); part = part->inner.get())
    variable.lengths.push_back(part->length);
  return entry->second;
}

const Node* ProgramWriter::global_with(const std::string& id) const {
  const auto found = globals_.find(id);
  return found != globals_.end() ? found->second : nullptr;
}

// The text without the functions that it defines: pragmas, types and variables.
std::string ProgramWriter::declarations() const {
  std::string text;
  std::size_t done = 0;
  for (const Node& node : tree.declarations) {
    if (node.kind != "FunctionDecl" || !functions_.contains(node.mangled_name) || node.begin < done)
      continue;
    // Attributes and qualifiers may stand before the place at which clang begins it.
    std::size_t start = tree.text.find_last_of(";}#", node.begin);
    start = tree.text[start] == '#' ? tree.text.find('\n', start) : start + 1;
    if (start > done) text.append(tree.text, done, start - done);
    done = node.has("CompoundStmt") ? node.end : tree.text.find(';', node.end - 1) + 1;
  }
  return text.append(tree.text, done);
}

std::string ProgramWriter::entry_point(const Function& kernel) const {
  std::string parameters;
  std::string arguments;
  std::string set_up;
  int region = static_cast<int>(program_.variables.size());
  for (const Node& parameter : kernel.definition->inner) {
    if (parameter.kind != "ParmVarDecl") continue;
    const ClType type = types.parse(parameter.type);
    const bool is_pointer = type.is(ClType::Form::pointer);
    const std::string name = fmt::format("wb_argument_{}", ++region);
    parameters +=
        fmt::format("{} {}, ", is_pointer ? type.inner->pointer_name() : type.name(), name);
    arguments +=
        fmt::format(", {}, {}", name,
                    is_pointer || contains(type.base, "image") ? shadow_of_region(region) : "0");
    if (is_pointer) set_up += fmt::format("wb_add_argument(wb_c, {}, (size_t){});\n", region, name);
    // Unlike a buffer, local memory is aligned only for the parameter's type.
    if (is_pointer && type.inner->space == runtime::WB_LOCAL &&
        type.inner->element().is(ClType::Form::number) && !has_aligned_typedef)
      set_up += fmt::format("wb_set_alignment(wb_c, {}, __alignof__({}));\n", region,
                            type.inner->element().name());
  }
  for (const auto& [number, lines] : kernel.regions) set_up += lines;
  const char* format =
      kernel.pauses
          ? R"(__kernel void {0}({1}__global uchar* wb_scratch, __local uchar* wb_local) {{
wb_context wb_c = wb_own_slice(wb_scratch);
{2}struct {3}_frame wb_frame;
if (!wb_begin(wb_c, sizeof wb_frame)) return;
while (wb_next(wb_c)) {{
__global struct {3}_frame* wb_saved = (__global struct {3}_frame*)wb_saved_frame(wb_c);
if (wb_resumes(wb_c)) wb_frame = *wb_saved; else wb_frame.wb_at = 0;
{3}(wb_c, &wb_frame, 0{4});
if (wb_c->paused) *wb_saved = wb_frame;
}}
}}
)"
          : R"(__kernel void {0}({1}__global uchar* wb_scratch, __local uchar* wb_local) {{
wb_context wb_c = wb_own_slice(wb_scratch);
{2}if (!wb_begin(wb_c, 0)) return;
while (wb_next(wb_c)) {3}(wb_c, 0{4});
}}
)";
  return fmt::format(fmt::runtime(format), kernel.definition->name, parameters, set_up, kernel.name,
                     arguments);
}

TracedProgram ProgramWriter::write() {
  std::vector<const Function*> kernels;
  bool pauses = false;
  for (auto& [name, function] : functions_) {
    if (!is_kernel(*function.definition)) continue;
    written(function);
    program_.kernels[function.definition->name] = {function.obstacle, function.has_atomics};
    if (!function.obstacle) {
      kernels.push_back(&function);
      program_.kernels[function.definition->name].parameters =
          parameters_in(*function.definition, types);
    }
    pauses = pauses || function.pauses;
  }
  program_.source = runtime_source(needs, pauses) + declarations() + "\n" + bodies_;
  for (const Function* kernel : kernels) program_.source += entry_point(*kernel);
  return std::move(program_);
}

TracedProgram rewrite_program(const std::string& source, const std::string& options,
                              const ClangSettings& clang) {
  const SortedOptions sorted = sort_options(options);
  std::string extensions = "-cl-ext=-all";
  for (const std::string& extension : clang.extensions) extensions += ",+" + extension;
  // clang 14 declares the sub-group functions only for the extension.
  if (contains(extensions, "__opencl_c_subgroups")) extensions += ",+cl_khr_subgroups";
  std::vector<std::string> command = {clang.program, "-w",
                                      "-target",     clang.address_bits == 32 ? "spir" : "spir64",
                                      "-Xclang",     extensions};
  command.insert(command.end(), sorted.for_clang.begin(), sorted.for_clang.end());
  const SyntaxTree tree = parse_program(command, source, clang.numbers_files);
  if (tree.rejection) throw Untraceable("what clang rejects: " + tree.rejection->error);
  reject_compiler_functions(tree, source, options, clang.program);
  TracedProgram program = ProgramWriter(tree).write();
  program.options = sorted.for_driver;
  program.files = tree.files;
  return program;
}

}  // namespace workbook::trace
