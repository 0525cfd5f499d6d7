#include "engine/helper_calls.hpp"

#include <algorithm>
#include <optional>
#include <set>

#include "engine/cpp_tokens.hpp"
#include "text/text.hpp"

namespace workbook {
namespace {

enum class Passed { nothing, events, map_flags, arguments };

Passed what_decides(const Finding& finding) {
  if (finding.kind == Kind::missing_dependency || finding.rule == "order-prevents-overlap")
    return Passed::events;
  if (is_among(finding.rule,
               {"overlapping-maps", "write-through-read-map", "read-of-invalidated-map"}))
    return Passed::map_flags;
  const bool is_about_argument =
      finding.kind == Kind::wrong_argument && !finding.field("parameter").empty();
  return is_about_argument ? Passed::arguments : Passed::nothing;
}

class HelperReader {
 public:
  explicit HelperReader(std::string_view source)
      : lines_(lines_of(source)), tokens_(cpp_tokens(source)) {
    for (std::size_t i = 0; i < tokens_.size(); ++i) {
      if (!is_among(tokens_[i], {"using", "typedef"})) continue;
      const auto first = tokens_.begin() + static_cast<std::ptrdiff_t>(i);
      const auto end = std::find(first, tokens_.end(), ";");
      if (end - first > 1 && names_events(CppTokens(first, end)))
        event_types_.insert(*first == "using" ? first[1] : end[-1]);
    }
  }

  // Whether the function around the line has such a parameter, and uses it as a whole.
  [[nodiscard]] bool passes_on(Passed what, int line) const {
    const std::optional<Function> function = function_around(line);
    if (!function) return false;
    for (const CppTokens& parameter : function->parameters) {
      if (parameter.empty() || !brings(what, parameter)) continue;
      for (std::size_t i = function->body; i < function->end; ++i) {
        if (tokens_[i] == parameter.back() && tokens_[i + 1] != "[") return true;
      }
    }
    return false;
  }

 private:
  struct Function {
    std::vector<CppTokens> parameters;  // Without their default values.
    std::size_t body;
    std::size_t end;  // The last token of the line's statement.
  };

  [[nodiscard]] bool names_events(const CppTokens& tokens) const {
    return std::any_of(tokens.begin(), tokens.end(),
                       [&](auto token) { return event_types_.contains(token); });
  }

  [[nodiscard]] bool brings(Passed what, const CppTokens& parameter) const {
    const auto has = [&](std::string_view token) {
      return std::count(parameter.begin(), parameter.end(), token) > 0;
    };
    if (what == Passed::map_flags) return has("cl_map_flags");
    if (what == Passed::arguments) return has(".") || has("auto");
    const bool is_output = !has("const") && (has("&") || (has("*") && !has("vector")));
    return names_events(parameter) && !is_output;
  }

  // The bracket that is still open before `at`.
  [[nodiscard]] std::optional<std::size_t> opening(std::size_t at, std::string_view open,
                                                   std::string_view close) const {
    for (int depth = 0; at-- > 0;) {
      if (tokens_[at] == close) ++depth;
      if (tokens_[at] == open && depth-- == 0) return at;
    }
    return std::nullopt;
  }

  // A line may hold a whole function, so this is the token of its OpenCL call if it has one.
  [[nodiscard]] std::optional<std::size_t> token_on(int line) const {
    if (line > std::ssize(lines_)) return std::nullopt;
    const std::string_view text = lines_[line - 1];
    std::optional<std::size_t> first;
    for (std::size_t i = 0; i < tokens_.size() && tokens_[i].data() < text.data() + text.size();
         ++i) {
      if (tokens_[i].data() < text.data()) continue;
      if (contains(tokens_[i], "nqueue") || is_among(tokens_[i], {"setArg", "clSetKernelArg"}))
        return i;
      if (!first) first = i;
    }
    return first;
  }

  [[nodiscard]] std::optional<Function> function_around(int line) const {
    const std::optional<std::size_t> call = token_on(line);
    if (!call) return std::nullopt;
    std::size_t end = *call;
    while (end + 1 < tokens_.size() && tokens_[end] != ";") ++end;
    for (auto brace = opening(*call, "{", "}"); brace; brace = opening(*brace, "{", "}")) {
      std::size_t close = *brace;
      while (close > 0 && !is_among(tokens_[--close], {")", "]", ";", "{", "}"})) {
      }
      if (tokens_[close] == "]") break;  // A lambda without parameters.
      const auto open = tokens_[close] == ")" ? opening(close, "(", ")") : std::nullopt;
      if (!open || *open == 0 ||
          is_among(tokens_[*open - 1], {"if", "for", "while", "switch", "catch"}))
        continue;
      return Function{parameters_between(*open + 1, close), *brace, end};
    }
    return std::nullopt;
  }

  [[nodiscard]] std::vector<CppTokens> parameters_between(std::size_t first,
                                                          std::size_t end) const {
    std::vector<CppTokens> all(1);
    bool in_default = false;
    for (int depth = 0; first < end; ++first) {
      const std::string_view token = tokens_[first];
      if (is_among(token, {"(", "<", "{"})) ++depth;
      if (is_among(token, {")", ">", "}"})) --depth;
      if (token == "," && depth == 0) {
        all.emplace_back();
        in_default = false;
        continue;
      }
      in_default = in_default || token == "=";
      if (!in_default) all.back().push_back(token);
    }
    return all;
  }

  std::vector<std::string_view> lines_;
  CppTokens tokens_;
  std::set<std::string_view> event_types_{"Event", "cl_event"};
};

}  // namespace

int line_to_edit(const Finding& finding, const std::vector<int>& lines, std::string_view source) {
  if (lines.empty()) return 0;
  const Passed what = what_decides(finding);
  if (what == Passed::nothing) return lines.front();
  const HelperReader helpers(source);
  std::size_t at = 0;
  while (at + 1 < lines.size() && helpers.passes_on(what, lines[at])) ++at;
  return lines[at];
}

}  // namespace workbook
