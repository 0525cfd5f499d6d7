// Statements, and the pauses in which other work-items run.
#include <algorithm>
#include <utility>

#include "trace/kernel/rewrite/function_writer.hpp"

namespace workbook::trace {
namespace {

bool is_loop(const Node& node) {
  return node.kind == "ForStmt" || node.kind == "WhileStmt" || node.kind == "DoStmt";
}

// Eight times what the code costs in steps, without its inner loops. A step takes about as long as
// one turn of an empty loop.
int weight_of(const Node& node) {
  int weight = node.kind == "CallExpr" ? 64 : 1;
  for (const Node& part : node.inner) weight += is_loop(part) ? 0 : weight_of(part);
  return weight;
}

bool can_leave(const Node& node) {
  return node.kind == "BreakStmt" || node.kind == "ReturnStmt" || node.kind == "GotoStmt" ||
         std::any_of(node.inner.begin(), node.inner.end(), can_leave);
}

}  // namespace

void FunctionWriter::statement(const Node& node) {
  const std::string& kind = node.kind;
  const std::vector<Node>& parts = node.inner;
  if (kind == "CompoundStmt") {
    block(node, [&] {
      for (const Node& part : parts) statement(part);
    });
  } else if (kind == "DeclStmt") {
    declare_all(node);
  } else if (kind == "IfStmt") {
    emit("if ({})", condition(parts[0]).text);
    block(parts[1], [&] { statement(parts[1]); });
    if (parts.size() < 3) return;
    emit("else");
    block(parts[2], [&] { statement(parts[2]); });
  } else if (kind == "SwitchStmt") {
    emit("switch ({})", condition(parts[0]).text);
    block(parts[1], [&] { statement(parts[1]); });
  } else if (kind == "CaseStmt" || kind == "DefaultStmt" || kind == "LabelStmt") {
    emit("{}:;", label_of(node));
    statement(parts.back());
  } else if (kind == "AttributedStmt") {
    statement(parts.back());
  } else if (kind == "ForStmt") {
    block(node, [&] {
      statement(parts[0]);
      loop(node, &parts[2], &parts[3], parts[4]);
    });
  } else if (kind == "WhileStmt") {
    loop(node, parts.data(), nullptr, parts[1]);
  } else if (kind == "DoStmt") {
    loop(node, nullptr, &parts[1], parts[0]);
  } else if (kind == "BreakStmt") {
    emit("break;");
  } else if (kind == "ContinueStmt") {
    emit("goto {};", next_turn_);
  } else if (kind == "GotoStmt") {
    emit("if ((wb_c->steps -= 8) < 0) {{ wb_out_of_steps(wb_c, {}, UINT_MAX); {} }}\ngoto {};",
         program_.site(node), leave(), label_of(node));
  } else if (kind == "ReturnStmt") {
    return_statement(node);
  } else if (kind == "GCCAsmStmt") {
    reject(node, "inline assembly");
  } else if (!kind.empty() && kind != "NullStmt") {
    full_expression(node, [&] { discard(node); });
  }
}

void FunctionWriter::declare_all(const Node& node) {
  declare_types(node);
  for (const Node& part : node.inner) {
    if (part.kind == "VarDecl") declare(part);
  }
}

std::string FunctionWriter::label_of(const Node& node) {
  if (node.kind == "DefaultStmt") return "default";
  if (node.kind != "CaseStmt")
    return labels_.try_emplace(node.referenced_id, fresh_name("label")).first->second;
  const std::string last = node.inner.size() > 2 ? " ... " + value(node.inner[1]).text : "";
  return "case " + value(node.inner[0]).text + last;
}

void FunctionWriter::block(const Node& node, const std::function<void()>& write) {
  const bool outer = std::exchange(block_pauses_, pauses_in(node));
  emit("{{");
  write();
  emit("}}");
  block_pauses_ = outer;
}

void FunctionWriter::full_expression(const Node& expression, const std::function<void()>& write) {
  const bool outer = expression_pauses_;
  expression_pauses_ = outer || pauses_in(expression);
  write();
  expression_pauses_ = outer;
}

Value FunctionWriter::condition(const Node& expression) {
  Value test;
  full_expression(expression, [&] { test = value(expression); });
  use(expression, test.shadow, "WB_AS_CONDITION");
  return test;
}

// `test` comes before the body, and `step` after it. That of a do-while loop is a test too.
void FunctionWriter::loop(const Node& node, const Node* test, const Node* step, const Node& body) {
  const std::string turns = storage("uint", "turns", "0", pauses_in(node));
  const std::string outer_round =
      std::exchange(round_, fmt::format("wb_round({}, {})", round_, turns));
  const std::string outer_next = std::exchange(next_turn_, fresh_name("next"));
  emit("for (;; ++{}) {{", turns);
  emit("if ((wb_c->steps -= {}) < 0) {{ wb_out_of_steps(wb_c, {}, {}); break; }}",
       1 + weight_of(node) / 8, program_.site(node), turns);
  const auto leave_unless = [&](const Node& expression) {
    const Value goes_on = condition(expression);
    emit("if (!({})) break;", goes_on.text);
    // Whatever comes from memory has a shadow.
    program_.note_independent_loop(node, goes_on.is_set() && !can_leave(body));
  };
  if (test != nullptr && !test->kind.empty()) leave_unless(*test);
  block(body, [&] { statement(body); });
  emit("{}:;", next_turn_);
  if (node.kind == "DoStmt") {
    leave_unless(*step);
  } else if (step != nullptr) {
    statement(*step);
  }
  emit("}}");
  round_ = outer_round;
  next_turn_ = outer_next;
}

bool FunctionWriter::pauses_after(const Node& exit, const Node& part) {
  if (part.end <= exit.begin || !pauses_in(part)) return false;
  return part.begin >= exit.end || is_loop(part) ||
         std::any_of(part.inner.begin(), part.inner.end(),
                     [&](const Node& inner) { return pauses_after(exit, inner); });
}

void FunctionWriter::return_statement(const Node& node) {
  // After a helper has returned, the work-item may still reach every barrier.
  if (!function_.is_called && pauses_after(node, *function_.definition))
    emit("wb_note_return(wb_c, {});", program_.site(node));
  if (node.inner.empty() || result_.is(Form::none)) {
    for (const Node& part : node.inner) statement(part);
    return emit("{}", leave());
  }
  full_expression(node.inner.front(), [&] {
    const Value result = value(node.inner.front());
    function_.returns_shadow = function_.returns_shadow || !result.is_set();
    emit("wb_c->returned = {};\nreturn {};", result.shadow, result.text);
  });
}

std::string FunctionWriter::leave() const {
  return result_.is(Form::none) ? "return;" : "return " + result_.zero() + ";";
}

void FunctionWriter::pause_if(const std::string& test) {
  emit("if ({0}) {{ wb_f->wb_at = {1}; wb_c->paused = 1; {2} }}\nwb_resume_{1}:;", test,
       ++resumptions_, leave());
}

}  // namespace workbook::trace
