#include "trace/kernel/language/review.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "text/text.hpp"
#include "trace/kernel/language/reviewer.hpp"
#include "trace/kernel/rewrite/build_options.hpp"
#include "verdict/kernel_errors.hpp"
#include "verdict/kernel_words.hpp"

namespace workbook::trace {
namespace {

// A device of OpenCL 1.2 must have all but the first. A prelude may take that one away.
constexpr const char* kPlainExtensions =
    "-cl-ext=-all,+cl_khr_fp64,+cl_khr_byte_addressable_store,+cl_khr_global_int32_base_atomics,"
    "+cl_khr_global_int32_extended_atomics,+cl_khr_local_int32_base_atomics,"
    "+cl_khr_local_int32_extended_atomics";

constexpr const char* kEndOfPrelude = "typedef int wb_end_of_prelude;";

// A program may use a compiler's extensions where it has asked which compiler it has.
std::string plain_compiler_macros() {
  std::string text;
  for (const char* name : {"__clang__", "__clang_major__", "__llvm__", "__GNUC__"})
    text += fmt::format("#undef {}\n", name);
  for (const char* name : {"__has_builtin", "__has_attribute", "__has_extension", "__has_feature"})
    text += fmt::format("#undef {0}\n#define {0}(name) 0\n", name);
  text += "#ifndef cl_khr_fp64\n";
  for (const std::string_view name : kernel_tokens(kDoubleConstants))
    text += fmt::format("#undef {}\n", name);
  return text + "#endif\n";
}

std::vector<std::string> plain_compiler(const std::string& clang, const SortedOptions& options) {
  // Newer versions of clang have made these two warnings errors.
  std::vector<std::string> command = {
      clang, "-target", "spir64", "-nostdlibinc", "-Werror=int-conversion", "-Werror=implicit-int"};
  if (options.version < 200) command.insert(command.end(), {"-Xclang", kPlainExtensions});
  command.insert(command.end(), options.for_clang.begin(), options.for_clang.end());
  return command;
}

// As a student would write it.
std::string written_name(const ClType& type) {
  if (type.is(ClType::Form::pointer) || type.is(ClType::Form::array)) {
    const ClType& target = *type.inner;
    const char* region = target.space == runtime::WB_GLOBAL     ? "global "
                         : target.space == runtime::WB_LOCAL    ? "local "
                         : target.space == runtime::WB_CONSTANT ? "constant "
                                                                : "private ";
    return fmt::format("{}{}{}*", region, target.is_const ? "const " : "", written_name(target));
  }
  return type.base.empty() ? "" : type.name();
}

// clang keeps a call that fits no form in the tree, with its arguments.
std::vector<std::string> argument_types(const Reviewer& reviewer, const Rejection& rejection) {
  const std::string function = function_without_match(rejection.error);
  const Node* call = nullptr;
  reviewer.for_each_node([&](const Node& node) {
    if (node.kind == "RecoveryExpr" && node.begin == rejection.offset && !node.inner.empty() &&
        !function.empty() && node.inner.front().name == function)
      call = &node;
  });
  std::vector<std::string> types;
  for (std::size_t i = 1; call != nullptr && i < call->inner.size(); ++i) {
    types.push_back(written_name(reviewer.type_of(call->inner[i])));
    if (types.back().empty()) return {};
  }
  return types;
}

Finding finding_for_rejection(const Reviewer& reviewer, const Rejection& rejection) {
  // A word that only some versions of clang know is the same mistake on all of them.
  const std::optional<Finding> word = reviewer.result().mistake;
  // An error in a header has a line of that header.
  if (word && severity_of(*word) == Severity::wrong_output &&
      (word->line <= rejection.line || word->rule == "kernel-includes-header"))
    return *word;
  return with_its_fix(
      finding_for("compile-error", {{"error", rejection.error}}, reviewer.source.file,
                  rejection.line),
      {reviewer.source.text, reviewer.version >= 200, argument_types(reviewer, rejection)});
}

// clang declares a built-in function only where the program has none of that name. Most drivers
// declare them all beforehand, which takes too long to do for every program.
std::optional<Rejection> clash_with_built_in(const LanguageReview& review, const SyntaxTree& tree,
                                             std::vector<std::string> clang) {
  const auto shadows = [](const Finding& note) { return note.rule == "shadows-built-in"; };
  if (std::none_of(review.notes.begin(), review.notes.end(), shadows)) return std::nullopt;
  clang.insert(clang.end(), {"-cl-no-stdinc", "-Xclang", "-finclude-default-header"});
  std::optional<Rejection> rejection = rejection_of(clang, tree);
  return rejection && contains(rejection->error, "'overloadable'") ? rejection : std::nullopt;
}

}  // namespace

LanguageReview review_language(const SourceToReview& source, const std::string& clang) {
  const SortedOptions options = sort_options(source.options);
  const SyntaxTree tree =
      parse_program(plain_compiler(clang, options),
                    fmt::format("{}\n{}{}\n#line 1\n{}\n", source.prelude, plain_compiler_macros(),
                                kEndOfPrelude, source.text));
  const std::size_t start = std::min(tree.text.find(kEndOfPrelude), tree.text.size());
  Reviewer reviewer(tree, source, options.version, start);
  review_words(reviewer);
  if (tree.rejection) {
    // Which optional features a newer language has is for the device's own compiler to say.
    const Finding finding = finding_for_rejection(reviewer, *tree.rejection);
    if (options.version >= 200 && finding.kind == Kind::build_error) return {};
    return {finding};
  }
  review_nodes(reviewer);
  review_calls(reviewer);
  review_private_memory(reviewer);
  LanguageReview review = reviewer.result();
  if (const auto clash = clash_with_built_in(review, tree, plain_compiler(clang, options)))
    return {finding_for_rejection(reviewer, *clash)};
  return review;
}

}  // namespace workbook::trace
