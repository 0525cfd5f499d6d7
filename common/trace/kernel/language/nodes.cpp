// The mistakes that a single expression, statement or declaration shows.
#include <set>

#include "text/text.hpp"
#include "trace/kernel/language/reviewer.hpp"
#include "verdict/kernel_words.hpp"

namespace workbook::trace {
namespace {

using Form = ClType::Form;

class NodeReader {
 public:
  explicit NodeReader(Reviewer& reviewer) : reviewer_(reviewer) {}

  void read(const Node& node) {
    const std::string& kind = node.kind;
    if (kind == "StmtExpr") reviewer_.mistake(node.begin, "statement-expression");
    if (kind == "BinaryConditionalOperator") reviewer_.mistake(node.begin, "omitted-operand");
    if (kind == "AddrLabelExpr") reviewer_.mistake(node.begin, "label-as-value");
    if (kind == "IndirectFieldDecl") reviewer_.mistake(node.begin, "unnamed-member");
    if (node.cast_kind == "ToUnion") reviewer_.mistake(node.begin, "cast-to-union");
    if (kind == "ArraySubscriptExpr") subscript(node);
    if (kind == "ExtVectorElementExpr") lanes(node);
    if (is_listed(node.opcode, "+ - += -= ++ --")) arithmetic(node);
    if (kind == "CallExpr") atomic_call(node);
    if (kind == "InitListExpr" && node.end > node.begin &&
        kernel_tokens(reviewer_.tree.text_of(node)).size() == 2)
      reviewer_.note(node.begin, "empty-braces");
    if (is_listed(kind, "LabelStmt CaseStmt DefaultStmt")) label(node);
    if (is_listed(kind, "VarDecl ParmVarDecl FieldDecl TypedefDecl")) declaration(node);
    if (kind == "VarDecl" && node.type.find('[') == std::string::npos) variables_.insert(node.name);
    if (kind == "FunctionDecl") jumps(node);
  }

 private:
  void subscript(const Node& node) {
    const ClType type = reviewer_.type_of(node.inner.front());
    if (!type.is(Form::number) || !type.is_vector()) return;
    reviewer_.mistake(node.begin, "vector-subscript",
                      {{"type", type.name()}, {"element", type.base}, {"lanes", type.lanes}});
  }

  void lanes(const Node& node) {
    const std::string text = reviewer_.tree.text_of(node);
    const std::string accessor = text.substr(text.find_last_of(".> \t\n") + 1);
    constexpr std::string_view kColours = "rgba";
    if (reviewer_.version >= 300 || accessor.find_first_not_of(kColours) != std::string::npos)
      return;
    std::string instead = ".";
    for (const char colour : accessor) instead += std::string_view("xyzw")[kColours.find(colour)];
    reviewer_.mistake(node.end - 1, "newer-syntax",
                      {{"word", "." + accessor}, {"version", "3.0"}, {"instead", instead}});
  }

  void arithmetic(const Node& node) {
    for (const Node& operand : node.inner) {
      const ClType type = reviewer_.type_of(operand);
      if (type.is(Form::pointer) && type.inner->is(Form::none))
        reviewer_.mistake(node.begin, "void-pointer-arithmetic");
      if (is_listed(node.opcode, "++ --") && type.is(Form::number) && !type.is_integer())
        reviewer_.mistake(node.begin, "increments-float", {{"word", node.opcode}});
    }
  }

  // clang declares these whether or not the device has their extension.
  void atomic_call(const Node& node) {
    const std::string& name = callee_name(node);
    if (reviewer_.version >= 200 || node.inner.size() < 2 || !is_listed(name, "atom_* atomic_*") ||
        !is_built_in_function("atomic" + name.substr(name.find('_'))))
      return;
    const ClType pointer = reviewer_.type_of(bare(node.inner[1]));
    if (pointer.inner && is_listed(pointer.inner->base, "long ulong"))
      reviewer_.mistake(node.begin, "wide-atomic", {{"word", name}});
  }

  // Only newer versions of clang accept these, and they make up a statement at the end of a block.
  void label(const Node& node) {
    const Node& labelled = node.inner.back();
    const bool is_made_up = labelled.kind == "NullStmt" && reviewer_.tree.text_of(labelled) != ";";
    if (labelled.kind != "DeclStmt" && !is_made_up) return;
    reviewer_.mistake(labelled.begin, "label-without-statement", {{"accepted", ""}});
  }

  void declaration(const Node& node) {
    const Field word("word", node.name);
    const ClType type = reviewer_.type_of(node);
    if (is_listed(node.name, "quad uniform pipe complex imaginary"))
      reviewer_.note(node.location, "reserved-name", {word});
    if (type.is(Form::opaque) && contains(type.base, "image") &&
        (type.is_const || type.is_volatile))
      reviewer_.mistake(node.location, "qualified-image", {word});
    if (!type.is(Form::array) || node.kind == "TypedefDecl") return;
    if (type.length == 0 && node.storage_class != "extern")
      reviewer_.mistake(node.location, "array-without-length", {word});
    if (node.end <= node.location) return;
    // clang has replaced the lengths by their values, so only the text shows what they were.
    const std::string text = reviewer_.tree.text.substr(node.location, node.end - node.location);
    const std::vector<std::string_view> tokens = kernel_tokens(text);
    for (std::size_t i = 1; i < tokens.size() && !is_listed(tokens[i], "= sizeof"); ++i) {
      if (variables_.contains(tokens[i]))
        reviewer_.note(node.location, "variable-as-length", {word});
    }
  }

  // A loop with two ways in is what the specification calls irreducible.
  void jumps(const Node& function) {
    std::vector<const Node*> gotos;
    for_each_part(function, [&](const Node& node) {
      if (node.kind == "GotoStmt") gotos.push_back(&node);
    });
    for (const Node* jump : gotos) {
      for_each_part(function, [&](const Node& loop) {
        if (!is_listed(loop.kind, "ForStmt WhileStmt DoStmt") ||
            (jump->begin >= loop.begin && jump->begin < loop.end))
          return;
        for_each_part(loop, [&](const Node& part) {
          if (part.kind == "LabelStmt" && part.referenced_id == jump->referenced_id)
            reviewer_.note(jump->begin, "jump-into-loop");
        });
      });
    }
  }

  Reviewer& reviewer_;
  std::set<std::string, std::less<>> variables_;  // Those so far that are no arrays.
};

}  // namespace

void review_nodes(Reviewer& reviewer) {
  NodeReader reader(reviewer);
  reviewer.for_each_node([&](const Node& node) { reader.read(node); });
}

}  // namespace workbook::trace
