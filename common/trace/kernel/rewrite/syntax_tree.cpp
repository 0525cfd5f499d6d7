#include "trace/kernel/rewrite/syntax_tree.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <nlohmann/json.hpp>

#include "os/os.hpp"
#include "text/text.hpp"
#include "verdict/build_log.hpp"
#include "verdict/program_log.hpp"

namespace workbook::trace {
namespace {

using Json = nlohmann::json;

// It marks the end of clang's header, in the text and in the tree.
constexpr const char* kStartName = "wb_start";
constexpr const char* kStart = "typedef int wb_start;";
// Code that tests these would differ from the code that a device gets.
constexpr const char* kHiddenMacros =
    "\n#undef __SPIR\n#undef __SPIR__\n#undef __SPIR32\n#undef __SPIR32__\n#undef __SPIR64\n"
    "#undef __SPIR64__\n#line 1\n";
constexpr std::size_t kDeepestNesting = 1000;

// Builds the nodes as the text is read, which takes a fraction of the time of a whole document.
class TreeReader : public nlohmann::json_sax<Json> {
 public:
  Node root;

  bool start_object(std::size_t /*size*/) override {
    if (open_.empty()) {
      open_.push_back({&root});
    } else if (open_.back().takes_nodes) {
      if (open_.size() > 2 * kDeepestNesting)
        throw Untraceable("code that is nested more than 1,000 levels deep");
      open_.push_back({&open_.back().node->inner.emplace_back()});
    } else {
      open_.push_back(
          {open_.back().node, open_.back().part.empty() || key_ == "begin" || key_ == "end"
                                  ? key_
                                  : open_.back().part + inner_part()});
    }
    return true;
  }

  bool start_array(std::size_t /*size*/) override {
    const bool nodes = open_.back().part.empty() && (key_ == "inner" || key_ == "array_filler");
    // An initialiser's elements follow the value that fills the rest of its array.
    open_.push_back({open_.back().node, nodes ? key_ : "other", nodes});
    return true;
  }

  bool end_object() override {
    open_.pop_back();
    return true;
  }

  bool end_array() override {
    std::vector<Node>& inner = open_.back().node->inner;
    if (open_.back().part == "array_filler") inner.erase(inner.begin());
    return end_object();
  }

  bool key(std::string& name) override {
    key_ = name;
    return true;
  }

  bool string(std::string& text) override {
    Node& node = *open_.back().node;
    const std::string& part = open_.back().part;
    if (part.empty()) {
      take_own(node, text);
    } else if (part == "type" || part == "argType") {
      // The written type has the names of structs, which the other may lack.
      std::string& type = part == "type" ? node.type : node.argument_type;
      if (key_ == "desugaredQualType" || (key_ == "qualType" && !contains(text, "typeof")) ||
          (key_ == "qualType" && type.empty()))
        type = text;
    } else if (part == "referencedDecl") {
      if (key_ == "id") node.referenced_id = text;
      if (key_ == "kind") node.referenced_kind = text;
      if (key_ == "name") node.referenced_name = text;
    } else if (part == "field" && key_ == "name") {
      node.field = text;
    }
    return true;
  }

  bool number_unsigned(Json::number_unsigned_t number) override {
    Node& node = *open_.back().node;
    const std::string& part = open_.back().part;
    if (key_ == "offset") {
      if (part == "loc") node.location = number;
      if (part == "begin") node.begin = number;
      if (part == "end") node.end = number;
    } else if (key_ == "tokLen" && part == "end") {
      node.end += number;
    }
    return true;
  }

  bool boolean(bool value) override {
    Node& node = *open_.back().node;
    if (!open_.back().part.empty()) return true;
    if (key_ == "isPostfix") node.is_postfix = value;
    if (key_ == "isArrow") node.is_arrow = value;
    if (key_ == "selected") node.is_selected = value;
    if (key_ == "inline") node.is_inline = value;
    if (key_ == "isImplicit") node.is_implicit = value;
    return true;
  }

  bool null() override { return true; }
  bool number_integer(Json::number_integer_t /*number*/) override { return true; }
  bool number_float(Json::number_float_t /*number*/, const std::string& /*text*/) override {
    return true;
  }
  bool binary(Json::binary_t& /*bytes*/) override { return true; }
  bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                   const Json::exception& error) override {
    throw std::runtime_error(std::string("clang's syntax tree cannot be read: ") + error.what());
  }

 private:
  struct Open {
    Node* node = nullptr;
    std::string part{};  // Empty in the node's own object.
    bool takes_nodes = false;
  };

  // A place in a macro counts as the place of its use. Other inner objects are of no interest.
  [[nodiscard]] const char* inner_part() const { return key_ == "expansionLoc" ? "" : "."; }

  void take_own(Node& node, std::string& text) const {
    if (key_ == "valueCategory") node.is_lvalue = text == "lvalue";
    if (key_ == "init") node.has_initialiser = true;
    static const std::map<std::string, std::string Node::*> fields = {
        {"id", &Node::id},
        {"kind", &Node::kind},
        {"name", &Node::name},
        {"mangledName", &Node::mangled_name},
        {"storageClass", &Node::storage_class},
        {"opcode", &Node::opcode},
        {"castKind", &Node::cast_kind},
        {"targetLabelDeclId", &Node::referenced_id},
        {"declId", &Node::referenced_id}};
    if (const auto field = fields.find(key_); field != fields.end())
      node.*field->second = std::move(text);
  }

  std::vector<Open> open_;
  std::string key_;
};

struct ClangOutput {
  std::string text{};
  int error_line = 0;  // 0 if there is no error.
  int error_column = 1;
  std::string error{};
};

ClangOutput output_of(std::vector<std::string> clang, const std::vector<std::string>& arguments,
                      const std::string& input) {
  clang.insert(clang.end(), {"-x", "cl", "-fno-color-diagnostics", "-fno-caret-diagnostics",
                             "-fno-diagnostics-show-option"});
  clang.insert(clang.end(), arguments.begin(), arguments.end());
  os::ProgramResult result = os::run_program(clang, input);
  if (result.code == 0) return {std::move(result.output)};
  // "FILE:3:5: error: text". The source may have given itself a name.
  for (const std::string_view line : lines_of(result.errors)) {
    const std::size_t place_end = std::min(line.find(": error: "), line.find(": fatal error: "));
    if (place_end == std::string_view::npos || line.starts_with("clang")) continue;
    const std::size_t column = line.rfind(':', place_end - 1);
    const std::string file(line.substr(0, line.rfind(':', column - 1)));
    Finding error = first_build_error(result.errors, "<stdin>");
    if (error.line == 0) error = first_build_error(line, file);
    if (error.line == 0) break;
    return {std::move(result.output), error.line,
            static_cast<int>(std::strtol(line.data() + column + 1, nullptr, 10)),
            error.field("error")};
  }
  throw std::runtime_error(clang.front() + " failed: " + shorten(trim(result.errors), 600));
}

// `marker` is a line such as: # 12 "./helpers.h" 1
int first_line_of_file(SyntaxTree& tree, std::string_view marker) {
  const std::size_t start = marker.find('"') + 1;
  const std::string_view file = marker.substr(start, marker.rfind('"') - start);
  if (file == "<stdin>") return 0;
  auto known = std::find(tree.files.begin(), tree.files.end(), file);
  if (known == tree.files.end()) known = tree.files.emplace(known, file);
  return static_cast<int>(known - tree.files.begin() + 1) * kLinesPerFile;
}

// Takes clang's header and the line markers out, and notes what those said.
void take_text(SyntaxTree& tree, std::string_view preprocessed, bool numbers_files) {
  const std::size_t start = preprocessed.find(kStart);
  if (start == std::string_view::npos) throw std::runtime_error("clang does not preprocess");
  int number = 0;
  for (const std::string_view line : lines_of(preprocessed.substr(start))) {
    if (line.starts_with("# ")) {
      number = static_cast<int>(std::strtol(line.data() + 2, nullptr, 10));
      if (numbers_files) number += first_line_of_file(tree, line);
      continue;
    }
    tree.line_starts.push_back(tree.text.size());
    tree.source_lines.push_back(number++);
    if (line.starts_with("#define ") || line.starts_with("#include")) {
      tree.directives.push_back({std::string(line), tree.text.size()});
    } else if (!line.starts_with("#undef ")) {
      tree.text.append(line);
    }
    tree.text.push_back('\n');
  }
}

std::size_t line_index_at(const SyntaxTree& tree, std::size_t offset) {
  const auto next = std::upper_bound(tree.line_starts.begin(), tree.line_starts.end(), offset);
  return static_cast<std::size_t>(next - tree.line_starts.begin()) - 1;
}

// An error at the end of the text belongs to the last line that has any.
Rejection rejection_in(const SyntaxTree& tree, const ClangOutput& output) {
  const std::size_t index = std::min<std::size_t>(output.error_line, tree.line_starts.size()) - 1;
  const std::size_t offset = std::min(tree.line_starts[index] + output.error_column - 1,
                                      tree.text.find_last_not_of(" \n"));
  return {output.error, tree.line_at(offset), offset};
}

}  // namespace

bool Node::has(std::string_view inner_kind) const {
  return std::any_of(inner.begin(), inner.end(),
                     [&](const Node& part) { return part.kind == inner_kind; });
}

const Node& bare(const Node& node) {
  const bool wraps =
      node.kind == "ParenExpr" || node.kind == "ImplicitCastExpr" || node.kind == "ConstantExpr";
  return wraps ? bare(node.inner.front()) : node;
}

const std::string& callee_name(const Node& call) {
  return bare(call.inner.front()).referenced_name;
}

bool is_kernel(const Node& function) {
  return function.has("OpenCLKernelAttr") || function.has("DeviceKernelAttr");
}

std::string SyntaxTree::text_of(const Node& node) const {
  return text.substr(node.begin, node.end - node.begin);
}

int SyntaxTree::line_at(std::size_t offset) const {
  return source_lines[line_index_at(*this, offset)];
}

std::string SyntaxTree::position_at(std::size_t offset) const {
  const std::size_t index = line_index_at(*this, offset);
  return std::to_string(index + 1) + ":" + std::to_string(offset - line_starts[index] + 1);
}

SyntaxTree parse_program(std::vector<std::string> clang, const std::string& source,
                         bool numbers_files) {
  SyntaxTree tree;
  const ClangOutput preprocessed =
      output_of(clang, {"-E", "-dD", "-dI", "-"}, std::string(kStart) + kHiddenMacros + source);
  if (preprocessed.error_line > 0) {
    tree.rejection = Rejection{preprocessed.error, preprocessed.error_line};
    return tree;
  }
  take_text(tree, preprocessed.text, numbers_files);
  // The macros have done their work. One that names itself would do it again.
  std::erase_if(clang, [](const std::string& word) { return word.starts_with("-D"); });
  // clang 14 declares these core functions only beside the extension for arithmetic on halves.
  for (const char* function : {"vload_half", "vloada_half", "vstore_half", "vstorea_half"}) {
    if (contains(tree.text, function)) clang.emplace_back("-Dcl_khr_fp16");
  }
  const ClangOutput parsed =
      output_of(clang, {"-fsyntax-only", "-Xclang", "-ast-dump=json", "-"}, tree.text);
  if (parsed.error_line > 0) {
    tree.rejection = rejection_in(tree, parsed);
    if (!trim(parsed.text).ends_with('}')) return tree;
  }
  TreeReader reader;
  Json::sax_parse(parsed.text, &reader);
  bool started = false;
  for (Node& node : reader.root.inner) {
    started = started || node.name == kStartName;
    (started && !node.is_implicit ? tree.declarations : tree.prelude).push_back(std::move(node));
  }
  return tree;
}

std::optional<Rejection> rejection_of(const std::vector<std::string>& clang,
                                      const SyntaxTree& tree) {
  const ClangOutput output = output_of(clang, {"-fsyntax-only", "-"}, tree.text);
  return output.error_line > 0 ? std::optional(rejection_in(tree, output)) : std::nullopt;
}

}  // namespace workbook::trace
