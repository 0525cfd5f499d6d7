// The program's own functions: how they call each other, and what each may declare.
#include <algorithm>
#include <map>
#include <set>

#include "trace/kernel/language/reviewer.hpp"
#include "verdict/kernel_words.hpp"

namespace workbook::trace {
namespace {

class CallReader {
 public:
  explicit CallReader(Reviewer& reviewer) : reviewer_(reviewer) {
    for (const Node& node : reviewer.tree.declarations) {
      if (node.has("CompoundStmt") || node.has_initialiser ||
          (node.kind == "VarDecl" && node.storage_class != "extern"))
        definitions_[node.name] = &node;
    }
    reviewer.for_each_node([&](const Node& node) {
      if (node.kind == "FunctionDecl" || node.storage_class == "extern") declared_.insert(node.id);
      if (node.kind == "FunctionDecl" && (!node.is_inline || !node.storage_class.empty()))
        always_defined_.insert(node.name);
    });
  }

  void read() {
    for (const Node& node : reviewer_.tree.declarations) {
      if (node.kind != "FunctionDecl" || !node.has("CompoundStmt")) continue;
      follow(node);
      samplers(node);
      if (is_built_in_function(node.name) && !is_kernel(node))
        reviewer_.note(node.location, "shadows-built-in", {{"word", node.name}});
    }
  }

 private:
  void follow(const Node& function) {
    if (!followed_.insert(&function).second) return;
    chain_.push_back(&function);
    uses_in(function);
    chain_.pop_back();
  }

  // A block runs as a kernel of its own, so it may name the kernel that launches it.
  void uses_in(const Node& node) {
    if (node.kind == "BlockExpr") return;
    if (node.kind == "DeclRefExpr" && declared_.contains(node.referenced_id)) use(node);
    for (const Node& part : node.inner) uses_in(part);
  }

  void use(const Node& reference) {
    const std::string& name = reference.referenced_name;
    const auto definition = definitions_.find(name);
    if (definition == definitions_.end()) {
      if (name != "printf")
        reviewer_.mistake(reference.begin, "function-without-body", {{"word", name}});
      return;
    }
    const Node& callee = *definition->second;
    if (callee.kind != "FunctionDecl") return;
    if (!always_defined_.contains(name) && !callee.has("AlwaysInlineAttr"))
      reviewer_.note(callee.location, "plain-inline", {{"word", name}});
    if (is_kernel(callee) && declares_local_memory(callee))
      reviewer_.note(reference.begin, "calls-kernel-with-local", {{"word", name}});
    const auto earlier = std::find(chain_.begin(), chain_.end(), &callee);
    if (earlier == chain_.end()) return follow(callee);
    std::string chain;
    std::for_each(earlier, chain_.end(), [&](const Node* step) { chain += step->name + " → "; });
    Fields fields = {{"recursive", name}};
    if (&callee != chain_.back()) fields.emplace_back("chain", chain + name);
    reviewer_.mistake(reference.begin, "not-opencl-c", fields);
  }

  [[nodiscard]] bool declares_local_memory(const Node& function) const {
    bool found = false;
    for_each_part(function, [&](const Node& node) {
      found =
          found || (node.kind == "VarDecl" && reviewer_.type_of(node).space == runtime::WB_LOCAL);
    });
    return found;
  }

  void samplers(const Node& function) {
    for (const Node& body : function.inner) {
      for (const Node& statement : body.inner) {
        for_each_part(statement, [&](const Node& node) {
          if (node.kind != "VarDecl" || reviewer_.type_of(node).base != "sampler_t") return;
          if (!is_kernel(function)) {
            reviewer_.mistake(node.location, "sampler-in-helper", {{"word", node.name}});
          } else if (statement.kind != "DeclStmt") {
            reviewer_.note(node.location, "sampler-in-inner-block", {{"word", node.name}});
          }
        });
      }
    }
  }

  Reviewer& reviewer_;
  std::map<std::string, const Node*> definitions_;
  std::set<std::string> declared_;        // The ids of functions and of extern variables.
  std::set<std::string> always_defined_;  // In C, a function that is only `inline` is not.
  std::set<const Node*> followed_;
  std::vector<const Node*> chain_;
};

}  // namespace

void review_calls(Reviewer& reviewer) {
  CallReader(reviewer).read();
}

}  // namespace workbook::trace
