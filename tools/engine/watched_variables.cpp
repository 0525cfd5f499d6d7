#include "engine/watched_variables.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <vector>

#include "engine/cpp_tokens.hpp"
#include "engine/source_text.hpp"
#include "text/text.hpp"

namespace workbook {
namespace {

constexpr std::string_view kWatchClass =
    "#include <type_traits>\n"
    "extern \"C\" void workbook_variable_ends(const void*, decltype(sizeof 0));"
    "struct workbook_watch { const void* start; decltype(sizeof 0) bytes;"
    "~workbook_watch() { if (bytes > 0) workbook_variable_ends(start, bytes); } };";

class VariableFinder {
 public:
  struct Variable {
    std::string_view name;
    std::string_view after;  // The end of its declaration, or the start of its block.
  };

  explicit VariableFinder(const CppTokens& tokens) : tokens_(tokens) {
    for (std::size_t i = 1; i + 1 < tokens.size(); ++i) {
      if (tokens[i] == "&" && is_among(tokens[i - 1], {"(", ",", "=", ")", "{"}))
        pointed_to_.insert(tokens[i + 1]);
      if (tokens[i] == "." && tokens[i + 1] == "data") pointed_to_.insert(tokens[i - 1]);
    }
  }

  std::vector<Variable> find() {
    std::vector<Bracket> open{{}};
    std::size_t closed = 0;  // The first token within the bracket that was closed last.
    for (std::size_t i = 1; i < tokens_.size(); ++i) {
      const std::string_view token = tokens_[i];
      if (is_among(token, {"(", "[", "{"})) {
        open.push_back({token == "{" && opens_block(i, open.back()), i + 1});
        if (token == "{" && tokens_[i - 1] == ")") read_parameters(closed, i);
      } else if (is_among(token, {")", "]", "}"}) && open.size() > 1) {
        closed = open.back().first;
        const bool was_block = open.back().is_block;
        open.pop_back();
        if (was_block) open.back().statement = i + 1;
      } else if (token == ";") {
        if (open.back().is_block) read_statement(open.back().statement, i);
        open.back().statement = i + 1;
      }
    }
    return found_;
  }

 private:
  struct Bracket {
    bool is_block = false;      // It holds statements, and not members or values.
    std::size_t statement = 0;  // The first token of the current one.
    std::size_t first = statement;
  };

  [[nodiscard]] bool opens_block(std::size_t brace, const Bracket& around) const {
    const std::string_view before = tokens_[brace - 1];
    if (is_among(before, {")", "else", "do", "try", "const", "noexcept", "mutable"})) return true;
    if (around.is_block && (brace == around.statement || before == ":")) return true;
    for (std::size_t i = brace - 1; i > around.statement && !is_among(tokens_[i], {";", "}"});
         --i) {
      if (tokens_[i] == "->" && tokens_[i - 1] == ")") return true;
      // A lambda's captures, and not an array's length.
      if (before == "]" && tokens_[i] == "[")
        return !is_word(tokens_[i - 1]) && tokens_[i - 1] != "]";
    }
    return before == "]";
  }

  // The token after the bracket that closes the one at `at`.
  [[nodiscard]] std::size_t after_brackets(std::size_t at, std::size_t end) const {
    const std::string_view opening = tokens_[at];
    const std::string_view closing =
        std::string_view(")]}>").substr(std::string_view("([{<").find(opening), 1);
    for (int depth = 0; at < end; ++at) {
      if (tokens_[at] == opening) ++depth;
      if (tokens_[at] == closing && --depth == 0) return at + 1;
    }
    return end;
  }

  // A pointer or a reference is not taken for a declaration, since its sign ends the type.
  void read_statement(std::size_t first, std::size_t end) {
    std::size_t at = first;
    if (tokens_[at] == "alignas" && tokens_[at + 1] == "(")
      first = at = after_brackets(at + 1, end);
    while (at < end && (is_word(tokens_[at]) || is_among(tokens_[at], {"::", "<"}))) {
      if (is_among(tokens_[at], {"static", "thread_local", "extern", "typedef", "using", "return",
                                 "else", "do", "throw", "delete", "goto", "case", "new", "cl",
                                 "vector", "string", "cl_event", "cl_mem"}))
        return;
      at = tokens_[at] == "<" ? after_brackets(at, end) : at + 1;
    }
    if (at < first + 2 || !is_word(tokens_[at - 1]) || tokens_[at - 2] == "::") return;
    if (!is_among(tokens_[at], {"[", "=", "{", "(", ",", ";"})) return;
    consider(at - 1, end);
    while (at < end) {
      if (tokens_[at] == "," && at + 2 <= end && is_among(tokens_[at + 2], {"[", "=", "{", ";"}))
        consider(at + 1, end);
      at = is_among(tokens_[at], {"(", "[", "{"}) ? after_brackets(at, end) : at + 1;
    }
  }

  // Those of a function that are passed by value, and the variable of a loop over a range.
  void read_parameters(std::size_t first, std::size_t brace) {
    if (first < 2 || is_among(tokens_[first - 2], {"if", "while", "switch"})) return;
    for (std::size_t i = first + 1; i + 1 < brace && !is_among(tokens_[i], {"=", ";", "("}); ++i) {
      if (is_word(tokens_[i - 1]) && pointed_to_.contains(tokens_[i]) &&
          is_among(tokens_[i + 1], {",", ")", ":"}))
        found_.push_back({tokens_[i], tokens_[brace]});
      if (tokens_[i] == ":") return;
    }
  }

  void consider(std::size_t name, std::size_t end) {
    if (tokens_[name + 1] == "[" || pointed_to_.contains(tokens_[name]))
      found_.push_back({tokens_[name], tokens_[end]});
  }

  const CppTokens& tokens_;
  std::set<std::string_view> pointed_to_;
  std::vector<Variable> found_;
};

// Only these let a command or a callback use host memory after its call has returned.
bool may_keep_host_memory(const CppTokens& tokens) {
  return std::any_of(tokens.begin(), tokens.end(), [](std::string_view token) {
    return is_among(token, {"CL_FALSE", "CL_NON_BLOCKING", "false", "CL_MEM_USE_HOST_PTR",
                            "setCallback", "clSetEventCallback"});
  });
}

}  // namespace

std::optional<std::string> with_watched_variables(std::string_view source,
                                                  const std::string& file) {
  source = without_bom(source);
  const CppTokens tokens = cpp_tokens(source);
  const std::vector<Include> includes = includes_in(source);
  if (includes.empty() || !may_keep_host_memory(tokens)) return std::nullopt;
  const std::vector<VariableFinder::Variable> variables = VariableFinder(tokens).find();
  if (variables.empty()) return std::nullopt;

  // A precompiled header is used only if nothing comes before it.
  std::size_t done = 0;
  for (int line = 0; line < includes.front().line; ++line)
    done = std::min(source.find('\n', done), source.size() - 1) + 1;
  std::string text = fmt::format("{}{}\n#line {} \"{}\"\n", source.substr(0, done), kWatchClass,
                                 includes.front().line + 1, file);
  for (const auto& [name, after] : variables) {
    const auto end = static_cast<std::size_t>(after.data() - source.data()) + 1;
    if (end < done) return std::nullopt;
    // A variable's own destructor runs later, and may wait for the command. The second statement
    // keeps the first from being taken for a member of a class.
    text += fmt::format(
        "{0} const workbook_watch workbook_watch_{1}{{(const void*)&{1}, "
        "std::is_trivially_destructible_v<decltype({1})> && !std::is_reference_v<decltype({1})> ? "
        "sizeof {1} : 0}};"
        " (void)workbook_watch_{1};",
        source.substr(done, end - done), name);
    done = end;
  }
  return text + std::string(source.substr(done));
}

}  // namespace workbook
