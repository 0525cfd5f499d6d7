#include "verdict/kernel_errors.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <functional>
#include <optional>
#include <utility>

#include "text/text.hpp"
#include "verdict/kernel_words.hpp"
#include "verdict/wording/rule.hpp"

namespace workbook {
namespace {

using Tokens = std::vector<std::string_view>;

struct Fix {
  std::string_view rule{};
  Fields fields{};
};

struct ErrorRow {
  std::string_view rule;
  std::string_view part;
  std::string_view other_part{};  // The error has both.
};

// The errors whose words alone show the cause. The first row that fits counts.
constexpr auto kErrorRows = std::to_array<ErrorRow>({
    {"kernel-includes-header", "file not found"},
    {"kernel-pointer-without-region", "pointer arguments to kernel functions must reside"},
    {"kernel-parameter-holds-pointer", "kernel parameter cannot be declared as a pointer to a"},
    {"kernel-parameter-holds-pointer", "kernel parameters may not contain pointers"},
    {"kernel-parameter-type", "cannot be used as the type of a kernel parameter"},
    {"region-without-pointer", "parameter may not be qualified with an address space"},
    {"region-without-pointer", "function scope variable cannot be declared in global"},
    {"kernel-returns-value", "kernel must have void return type"},
    {"kernel-returns-value", "void function", "should not return a value"},
    {"missing-type", "defaults to 'int'"},
    {"program-scope-variable", "program scope variable must reside in"},
    {"static-variable", "variables in function scope cannot be declared static"},
    {"constant-without-value", "variable in constant address space must be initialized"},
    {"constant-without-value", "initializer element is not a compile-time constant"},
    {"local-in-helper", "non-kernel function variable cannot be declared in local"},
    {"local-in-inner-block", "local address space can only be declared in the outermost"},
    {"constant-in-wrong-place", "non-kernel function variable cannot be declared in constant"},
    {"constant-in-wrong-place", "constant address space can only be declared in the outermost"},
    {"local-with-initialiser", "'__local' variable cannot have an initializer"},
    {"variable-length-array", "variable length array"},
    {"variable-length-array", "array type needs an explicit size"},
    {"half-arithmetic", "cl_khr_fp16"},
    {"half-arithmetic", "half' is not allowed"},
    {"auto-or-register", "does not support the", "storage class specifier"},
    {"generic-address-space", "does not support the 'generic'"},
    {"read-write-image", "access qualifier 'read_write'"},
    {"image-variable", "image", "can only be used as a function parameter"},
    {"bit-field", "bit-fields are not supported"},
    {"variadic-function", "variadic arguments are not allowed"},
    {"function-not-called", "taking address of function is not allowed"},
    {"function-not-called", "subscript of pointer to function type"},
    {"function-pointer", "pointers to functions are not allowed"},
    {"function-pointer", "blocks support disabled"},
    {"function-named-main", "cannot be called 'main'"},
    {"function-in-function", "function definition is not allowed here"},
    {"function-defined-twice", "conflicting types for"},
    {"function-has-built-in-name", "must have the 'overloadable' attribute"},
    {"variable-hides-function", "called object type", "is not a function"},
    {"struct-without-tag", "must use 'struct' tag"},
    {"default-argument", "does not support default arguments"},
    {"writes-to-const", "read-only variable is not assignable"},
    {"writes-to-const", "with const-qualified type"},
    {"assigns-array", "array type", "is not assignable"},
    {"index-not-integer", "array subscript is not an integer"},
    {"index-on-non-array", "subscripted value is not an array"},
    {"pointer-for-value", "incompatible pointer to integer conversion"},
    {"value-for-pointer", "incompatible integer to pointer conversion"},
    {"double-with-vector", "scalar operand type has greater rank", "'double'"},
    {"vector-conversion", "scalar operand type has greater rank"},
    {"vector-conversion", "invalid conversion between ext-vector type"},
    {"vector-conversion", "implicit conversions between vector types"},
    {"vector-for-scalar", "invalid conversion between vector type", "and scalar type"},
    {"vector-condition", "statement requires expression of scalar type", "vector"},
    {"vector-literal-length", "elements in vector init"},
    {"vector-lane-name", "vector component access"},
    {"vector-lane-name", "illegal vector component name"},
    {"vector-lane-address", "address of vector element requested"},
    {"increments-float-vector", "crement value of type", "vector of"},
    {"label-without-statement", "label at end of compound statement"},
    {"brace-not-closed", "expected '}'"},
    {"brace-not-opened", "extraneous closing brace"},
    {"bracket-not-closed", "expected ')'"},
    {"bracket-not-closed", "expected ']'"},
    {"bracket-not-opened", "extraneous ')'"},
    {"bracket-not-opened", "extraneous ']'"},
    {"condition-without-brackets", "expected '(' after"},
    {"for-without-semicolons", "expected ';' in 'for'"},
    {"comment-not-closed", "unterminated /* comment"},
    {"directive-not-closed", "unterminated conditional directive"},
    {"float-without-point", "invalid digit 'f' in decimal constant"},
    {"array-without-braces", "array initializer must be an initializer list"},
    {"assigns-to-value", "expression is not assignable"},
    {"leaves-no-loop", "statement not in loop"},
    {"declared-twice", "redefinition of"},
    {"member-of-non-struct", "member reference base type"},
    {"curly-quotes", "character <U+201"},
});

// PoCL puts a prefix before the names of the built-in functions.
std::string without_pocl_prefix(std::string text) {
  for (std::size_t at = text.find("'_cl_"); at != std::string::npos; at = text.find("'_cl_", at))
    text.erase(at + 1, 4);
  return text;
}

// What stands between the first quotes after `mark`, or "".
std::string_view quoted_after(std::string_view text, std::string_view mark) {
  const std::size_t open = text.find('\'', std::min(text.find(mark), text.size()));
  if (open == std::string_view::npos) return {};
  return text.substr(open + 1, text.find('\'', open + 1) - open - 1);
}

bool is_region_word(std::string_view word) {
  return is_listed(word.substr(word.starts_with("__") ? 2 : 0), "global local constant private");
}

bool is_scalar_or_vector_type(std::string_view word) {
  return is_listed(word.substr(0, word.find_first_of("123468")),
                   "char uchar short ushort int uint long ulong float size_t");
}

bool is_identifier(std::string_view token) {
  return std::isalpha(static_cast<unsigned char>(token.front())) != 0 || token.front() == '_';
}

bool takes_dimension(std::string_view function) {
  return is_listed(function,
                   "get_global_id get_global_size get_global_offset get_local_id get_local_size "
                   "get_group_id get_num_groups");
}

bool has_tokens(const Tokens& tokens, std::initializer_list<std::string_view> row) {
  return std::search(tokens.begin(), tokens.end(), row.begin(), row.end()) != tokens.end();
}

Fix fix_for_word(std::string_view word, const ForeignWord& foreign) {
  return {foreign.rule,
          {{"word", word},
           foreign.instead.empty() ? Field("no_other", "") : Field("instead", foreign.instead)}};
}

// The compiler has failed on `line`.
class ErrorReader {
 public:
  ErrorReader(std::string_view error, int line, const ErrorContext& context)
      : error_(error), context_(context) {
    const std::vector<std::string_view> lines = lines_of(context.source);
    if (line < 1 || line > std::ssize(lines)) return;
    const std::string_view text = lines[line - 1];
    const auto start = static_cast<std::size_t>(text.data() - context.source.data());
    before_ = context.source.substr(0, start);
    line_ = kernel_tokens(text);
    after_ = context.source.substr(start + text.size());
  }

  // From the most certain evidence to the least.
  [[nodiscard]] std::optional<Fix> fix() const {
    for (const auto read :
         {&ErrorReader::reserved_word, &ErrorReader::cpp_syntax, &ErrorReader::broken_macro,
          &ErrorReader::unknown_name, &ErrorReader::address_spaces, &ErrorReader::arguments,
          &ErrorReader::punctuation, &ErrorReader::misplaced_statement, &ErrorReader::listed_error,
          &ErrorReader::operands}) {
      if (auto found = (this->*read)()) return found;
    }
    return std::nullopt;
  }

 private:
  [[nodiscard]] bool says(std::string_view part) const { return contains(error_, part); }

  [[nodiscard]] std::string_view undeclared_name() const {
    for (const std::string_view mark : {"undeclared identifier", "implicit declaration of function",
                                        "undeclared function", "unknown type name"}) {
      if (says(mark)) return quoted_after(error_, mark);
    }
    return {};
  }

  [[nodiscard]] bool is_about_syntax() const {
    return error_.starts_with("expected") || error_.starts_with("unexpected");
  }

  // A compiler's own words for these seldom name the word.
  [[nodiscard]] std::optional<Fix> reserved_word() const {
    if (has_tokens(line_, {"barrier", "(", "local", ")"})) return Fix{"barrier-without-flags"};
    for (std::size_t i = 0; i + 1 < line_.size(); ++i) {
      const std::string word(line_[i]);
      const std::string next(line_[i + 1]);
      if (is_region_word(word) && is_region_word(next)) {
        Fix found{"two-memory-regions", {{"words", std::string(word).append(" ").append(next)}}};
        if (contains(word + next, "constant")) found.fields.emplace_back("constant", "");
        return found;
      }
      const bool reserved =
          is_region_word(word) || is_listed(word, "kernel half generic read_only write_only");
      const bool cast = word == "half" && i > 0 && line_[i - 1] == "(" && next == ")";
      // "global const float* kernel" is a parameter, and "half* p" a pointer.
      if (reserved && !cast && contains("=;,)[]+-/%<>", next))
        return Fix{"reserved-word", {{"word", word}}};
    }
    return std::nullopt;
  }

  [[nodiscard]] std::optional<Fix> cpp_syntax() const {
    if (has_tokens(line_, {"<<<"})) return Fix{"launch-in-kernel"};
    if (!is_about_syntax() && undeclared_name().empty()) return std::nullopt;
    for (std::size_t i = 0; i + 1 < line_.size(); ++i) {
      if (auto found = cpp_syntax_at(i)) return found;
    }
    return std::nullopt;
  }

  [[nodiscard]] std::optional<Fix> cpp_syntax_at(std::size_t at) const {
    const auto cpp = [](std::string_view word, const std::string& instead) {
      return fix_for_word(word, {"cpp-in-kernel", instead});
    };
    const std::string word(line_[at]);
    const std::string next(line_[at + 1]);
    const std::string third(at + 2 < line_.size() ? line_[at + 2] : "");
    if (word.ends_with("_cast") && next == "<") return cpp(word, "(type)value");
    if (word == "std" && next == "::") {
      if (third == "numeric_limits") return cpp("std::" + third, "INFINITY, FLT_MAX, INT_MAX, …");
      return cpp("std::" + third, is_built_in_function(third) ? third : "");
    }
    if (word == "typeof" && next == "(") return Fix{"typeof-in-kernel"};
    if (!is_about_syntax()) return std::nullopt;
    if (word == "and") return cpp(word, "&&");
    if (word == "or") return cpp(word, "||");
    if (word == "extern" && next == "\"C\"") return cpp("extern \"C\"", "");
    if (!is_scalar_or_vector_type(word)) return std::nullopt;
    if (next == "&") return Fix{"cpp-reference", {{"type", word}}};
    if (next == "(") return cpp(word + "(…)", "(" + word + ")(…)");
    if (third == ":" && has_tokens(line_, {"for", "("}))
      return cpp("for (x : array)", "for (int i = 0; i < count; ++i)");
    return std::nullopt;
  }

  // "#define N 16;" and "#define N = 16" fail only where N is used.
  [[nodiscard]] std::optional<Fix> broken_macro() const {
    if (!is_about_syntax() && !says("unexpected ';'")) return std::nullopt;
    int number = 0;
    for (const std::string_view text : lines_of(before_)) {
      ++number;
      const Tokens macro = kernel_tokens(text);
      if (macro.size() < 5 || macro[0] != "#" || macro[1] != "define" ||
          !has_tokens(line_, {macro[2]}) || (macro[3] != "=" && macro.back() != ";"))
        continue;
      return Fix{"macro-with-sign",
                 {{"macro", macro[2]}, {"sign", macro[3] == "=" ? "=" : ";"}, {"at", number}}};
    }
    return std::nullopt;
  }

  [[nodiscard]] std::optional<Fix> unknown_name() const {
    const std::string_view name = undeclared_name();
    if (name.empty()) return std::nullopt;
    const Field word("word", name);
    const bool is_called = has_tokens(line_, {name, "("});
    if (is_called && defines_function(kernel_tokens(after_), name))
      return Fix{"function-defined-later", {word}};
    // The kernel's own variable, which may be called `shared` or `time`, is out of scope.
    if (declares_variable(kernel_tokens(before_), name)) return Fix{"name-out-of-scope", {word}};
    if (const std::optional<ForeignWord> foreign = foreign_word(name)) {
      const bool is_optional = is_listed(foreign->rule, "newer-name group-function");
      if (!is_optional || !context_.is_newer_language) return fix_for_word(name, *foreign);
    }
    for (const std::string_view function : line_) {
      if (is_listed(name, "x y z") && takes_dimension(function) &&
          has_tokens(line_, {function, "(", name, ")"}))
        return Fix{"dimension-missing", {{"function", function}}};
    }
    const std::string nearest = nearest_built_in_name(name, is_called);
    if (!nearest.empty()) return Fix{"misspelt-built-in", {word, {"instead", nearest}}};
    return Fix{"undeclared-name", {word}};
  }

  static bool is_declared_at(const Tokens& tokens, std::size_t at) {
    const std::size_t type = at > 1 && tokens[at - 1] == "*" ? at - 2 : at - 1;
    return at > 0 &&
           (is_scalar_or_vector_type(tokens[type]) || is_listed(tokens[type], "void bool"));
  }

  static bool defines_function(const Tokens& tokens, std::string_view name) {
    for (std::size_t i = 0; i + 1 < tokens.size(); ++i) {
      if (tokens[i] == name && tokens[i + 1] == "(" && is_declared_at(tokens, i)) return true;
    }
    return false;
  }

  static bool declares_variable(const Tokens& tokens, std::string_view name) {
    for (std::size_t i = 0; i < tokens.size(); ++i) {
      if (tokens[i] == name && is_declared_at(tokens, i)) return true;
    }
    return false;
  }

  // The region that a pointer of this type leads to.
  static std::string_view region_in(std::string_view type) {
    for (const std::string_view word : kernel_tokens(type.substr(0, type.find('*')))) {
      if (is_listed(word, "__global __local __constant __generic")) return word.substr(2);
    }
    return "private";
  }

  // A pointer to the elements of `type`, in the region of `data`: "global const float*".
  static std::string pointer_like(std::string_view type, std::string_view data) {
    std::string pointer(region_in(data));
    if (data.starts_with("const ")) pointer += " const";
    for (const std::string_view word : kernel_tokens(type.substr(0, type.find_first_of("*(")))) {
      if (word != "const" && !word.starts_with("__")) pointer.append(" ").append(word);
    }
    return pointer + "*";
  }

  [[nodiscard]] std::optional<Fix> address_spaces() const {
    if (!says("changes address space")) return std::nullopt;
    std::string_view from = quoted_after(error_, "");
    std::string_view to = quoted_after(error_, says("result type") ? "result type" : " to ");
    if (says("an expression of type")) {
      to = from;
      from = quoted_after(error_, "an expression of type");
    }
    if (region_in(to) == "generic" || region_in(from) == "generic") return std::nullopt;
    Fix found{"pointer-changes-region", {{"from", region_in(from)}, {"to", region_in(to)}}};
    found.fields.emplace_back("pointer", pointer_like(to, from));
    if (region_in(to) == "private") found.fields.emplace_back("unnamed", "");
    if (region_in(to) == "local") found.fields.emplace_back("copy", "");
    found.fields.emplace_back(error_.starts_with("passing")   ? "parameter"
                              : error_.starts_with("casting") ? "cast"
                                                              : "declaration",
                              "");
    return found;
  }

  [[nodiscard]] std::optional<Fix> arguments() const {
    if (says("too few arguments") && has_tokens(line_, {"barrier", "(", ")"}))
      return Fix{"barrier-without-flags"};
    for (const std::string_view name : line_) {
      if (says("too few arguments") && takes_dimension(name) && has_tokens(line_, {name, "(", ")"}))
        return Fix{"dimension-missing", {{"function", name}}};
    }
    if (says("arguments to function call")) return Fix{"argument-count"};
    const std::string function = function_without_match(error_);
    if (function.empty()) return std::nullopt;
    Fix found{rule_for_call(function), {{"function", function}}};
    std::string types;
    for (const std::string& type : context_.argument_types)
      types += (types.empty() ? "" : ", ") + type;
    if (!types.empty()) found.fields.emplace_back("types", types);
    if (is_given("ulong size_t")) found.fields.emplace_back("size_t", "");
    if (is_listed(function, "fabs fmax fmin fmod"))
      found.fields.emplace_back("for_integers", function == "fmod" ? "%" : function.substr(1));
    return found;
  }

  [[nodiscard]] bool is_given(std::string_view types) const {
    return std::any_of(context_.argument_types.begin(), context_.argument_types.end(),
                       [&](const std::string& type) { return is_listed(type, types); });
  }

  [[nodiscard]] std::string_view rule_for_call(const std::string& function) const {
    const std::vector<std::string>& types = context_.argument_types;
    if (function.starts_with("atom")) {
      if (context_.is_newer_language) return "no-matching-function";
      return !types.empty() && types.front().ends_with(" float*") ? "atomic-on-float"
                                                                  : "atomic-argument";
    }
    if (is_listed(function, "vload* vstore*")) return "vload-arguments";
    if (is_listed(function, "read_image* write_image*")) return "image-arguments";
    if (function == "abs" && (types.empty() || is_given("float* double*"))) return "abs-of-float";
    if (types.empty()) return "no-matching-function";
    if (std::any_of(types.begin(), types.end(), [](const auto& t) { return t.ends_with('*'); }))
      return "no-matching-function";
    if (is_given("double")) return "double-argument";
    if (is_float_function(function) && !is_given("float*")) return "integer-argument";
    const bool differ =
        std::adjacent_find(types.begin(), types.end(), std::not_equal_to<>()) != types.end();
    return differ && says("is ambiguous") ? "mixed-arguments" : "no-matching-function";
  }

  [[nodiscard]] std::optional<Fix> listed_error() const {
    for (const ErrorRow& row : kErrorRows) {
      if (says(row.part) && says(row.other_part)) return Fix{row.rule};
    }
    return std::nullopt;
  }

  // The error names two types that do not go together.
  [[nodiscard]] std::optional<Fix> operands() const {
    const bool is_operation = says("invalid operands to binary expression");
    if (!is_operation && !says("incompatible type")) return std::nullopt;
    std::string_view wanted = quoted_after(error_, "");
    std::string_view given = quoted_after(error_, is_operation ? " and " : "incompatible type");
    if (error_.starts_with("passing") || error_.starts_with("returning")) std::swap(wanted, given);
    const auto is_pointer = [](std::string_view type) {
      return contains(type, "*") || contains(type, "[");
    };
    const auto is_vector = [](std::string_view type) {
      const Tokens words = kernel_tokens(type);
      return contains(type, "vector_type") ||
             std::any_of(words.begin(), words.end(), [](std::string_view word) {
               return is_scalar_or_vector_type(word) &&
                      contains("23468", word.substr(word.size() - 1));
             });
    };
    if (is_pointer(given) || (is_operation && is_pointer(wanted))) return Fix{"pointer-for-value"};
    if (is_pointer(wanted)) return Fix{"value-for-pointer"};
    if (is_operation && says("float")) {
      if (has_tokens(line_, {"^"})) return Fix{"caret-for-power"};
      return Fix{"integer-operator"};
    }
    if (!is_vector(given)) return std::nullopt;
    return Fix{is_vector(wanted) ? "vector-conversion" : "vector-for-scalar"};
  }

  [[nodiscard]] std::optional<Fix> punctuation() const {
    if (says("expected ';' after") || says("expected ';' at end")) return Fix{"semicolon-missing"};
    if (has_tokens(line_, {"`", "`", "`"})) return Fix{"markdown-in-kernel"};
    if (says("indirection requires pointer") && has_tokens(line_, {"*", "*"}))
      return Fix{"stars-for-power"};
    if (has_tokens(line_, {"for", "("}) && has_tokens(line_, {")"}) && has_tokens(line_, {","}) &&
        !has_tokens(line_, {";"}))
      return Fix{"for-without-semicolons"};
    for (std::size_t i = 1; i < line_.size() && is_about_syntax(); ++i) {
      const std::string_view token = line_[i];
      if (token.starts_with('"') && (token.size() == 1 || !token.ends_with('"')))
        return Fix{"string-not-closed"};
      if (says("expected identifier") && is_scalar_or_vector_type(line_[i - 1]) &&
          std::isdigit(static_cast<unsigned char>(token.front())) != 0)
        return Fix{"name-starts-with-digit", {{"word", token}}};
    }
    return std::nullopt;
  }

  [[nodiscard]] std::optional<Fix> misplaced_statement() const {
    if (!says("expected expression")) return std::nullopt;
    if (has_tokens(line_, {"else"}) &&
        (line_.front() == "else" || has_tokens(line_, {";", "else"})))
      return Fix{"else-without-if"};
    // A type directly after a label, which may be on the line before.
    Tokens tokens = kernel_tokens(before_);
    tokens.erase(tokens.begin(), tokens.end() - (tokens.empty() ? 0 : 1));
    tokens.insert(tokens.end(), line_.begin(), line_.end());
    for (std::size_t i = 0; i + 2 < tokens.size(); ++i) {
      if (tokens[i] == ":" && is_identifier(tokens[i + 2]) &&
          (tokens[i + 1] == "const" || is_scalar_or_vector_type(tokens[i + 1])))
        return Fix{"label-without-statement"};
    }
    return std::nullopt;
  }

  std::string_view error_;
  const ErrorContext& context_;
  std::string_view before_;
  Tokens line_;
  std::string_view after_;
};

}  // namespace

Finding with_its_fix(Finding error, const ErrorContext& context) {
  if (error.rule != "compile-error") return error;
  const std::string words = without_pocl_prefix(error.field("error"));
  std::optional<Fix> fix = ErrorReader(words, error.line, context).fix();
  if (!fix) return error;
  fix->fields.emplace_back("error", words);
  return finding_for(fix->rule, std::move(fix->fields), error.file, error.line);
}

bool is_about_language(const Finding& finding) {
  static const Rules rules = language_rules();
  return std::any_of(rules.begin(), rules.end(),
                     [&](const Rule& rule) { return rule.id == finding.rule; });
}

std::string function_without_match(std::string_view error) {
  const bool fits_none = error.starts_with("no matching function for call to") ||
                         (error.starts_with("call to") && contains(error, "is ambiguous"));
  return std::string(fits_none ? quoted_after(error, "call to") : "");
}

}  // namespace workbook
