// The mistakes that a program's words show, once it is preprocessed.
#include <algorithm>
#include <array>
#include <set>

#include "text/text.hpp"
#include "trace/kernel/language/reviewer.hpp"
#include "verdict/kernel_words.hpp"

namespace workbook::trace {
namespace {

struct KeywordRow {
  std::string_view words;
  std::string_view rule;
  std::string_view instead{};
};

constexpr auto kKeywords = std::to_array<KeywordRow>({
    {"__asm __asm__", "inline-assembly"},
    {"__typeof __typeof__ __typeof_unqual* __auto_type", "uses-typeof"},
    {"__int128 __int128_t _BitInt _ExtInt", "reserved-type", "long"},
    {"__uint128_t", "reserved-type", "ulong"},
    {"_Float16 __fp16 __bf16 __float128", "reserved-type", "float"},
    {"_Complex __complex__ _Imaginary", "reserved-type", "float2"},
    {"_Alignas", "compiler-keyword", "__attribute__((aligned(…)))"},
    {"__FUNCTION__ __PRETTY_FUNCTION__", "compiler-keyword", "__func__"},
    {"_Alignof __alignof __alignof__ _Generic _Static_assert _Noreturn _Atomic _Thread_local "
     "__thread __extension__ __label__ __real__ __imag__",
     "compiler-keyword"},
});

// Other attributes are hints, without which a program means the same.
constexpr auto kAttributes = std::to_array<KeywordRow>({
    {"vector_size __vector_size__ ext_vector_type __ext_vector_type__", "compiler-keyword",
     "float4, int8, …"},
    {"address_space __address_space__", "compiler-keyword", "global, local, …"},
    {"overloadable __overloadable__ cleanup __cleanup__", "compiler-keyword"},
});

// Each of these also exists with half_ and with native_ before its name.
constexpr std::string_view kApproximated =
    "cos divide exp exp2 exp10 log log2 log10 powr recip rsqrt sin sqrt tan";
// These also exist with fast_, and then use half_sqrt or half_rsqrt.
constexpr std::string_view kGeometric = "distance length normalize";

class WordReader {
 public:
  explicit WordReader(Reviewer& reviewer)
      : reviewer_(reviewer), tokens_(kernel_tokens(reviewer.tree.text)) {
    for (const std::string_view word : kernel_tokens(reviewer.source.text)) written_.insert(word);
  }

  void read() {
    for (at_ = 0; at_ < tokens_.size(); ++at_) {
      const std::string_view word = tokens_[at_];
      depth_ += word == "(" ? 1 : word == ")" ? -1 : 0;
      if (word == "__attribute__") attribute_depth_ = depth_;
      if (word == ")" && depth_ == attribute_depth_) attribute_depth_ = -1;
      // What a macro of clang's own header expands to is not the program's.
      if (!written_.contains(word)) continue;
      if (const std::size_t digit = word.find_first_of("0123456789");
          digit == 0 || (digit == 1 && word[0] == '.')) {
        number(word);
      } else {
        attribute_depth_ >= 0 ? attribute(word) : name(word);
      }
    }
    for (const Directive& line : reviewer_.tree.directives) directive(line);
    if (reviewer_.version < 200 && written_.contains("NULL")) null_macro();
  }

 private:
  [[nodiscard]] std::size_t offset() const {
    return static_cast<std::size_t>(tokens_[at_].data() - reviewer_.tree.text.data());
  }

  [[nodiscard]] std::string_view next() const {
    return at_ + 1 < tokens_.size() ? tokens_[at_ + 1] : "";
  }

  void report(std::string_view rule, std::string_view word, std::string_view instead = "") {
    reviewer_.mistake(
        offset(), rule,
        {{"word", word}, instead.empty() ? Field("no_other", "") : Field("instead", instead)});
  }

  void name(std::string_view word) {
    for (const KeywordRow& row : kKeywords) {
      if (is_listed(word, row.words)) report(row.rule, word, row.instead);
    }
    if (is_compiler_function(word) && next() == "(") compiler_function(word);
    if (is_listed(word, "fast_* half_* native_*") && next() == "(") approximation(word);
    if (is_listed(word, kDoubleConstants)) report("uses-double", word, foreign_word(word)->instead);
    if (word.starts_with("convert_double")) reviewer_.mistake(offset(), "uses-double");
    if (word == "asm" && is_listed(next(), "( volatile __volatile__"))
      report("inline-assembly", word);
    if (word == "goto" && next() == "*") report("label-as-value", word);
    if (word == "long" && next() == "long") report("reserved-type", "long long", "long");
    if (word == "long" && next() == "double") report("reserved-type", "long double", "float");
    if (word == "..." && next() != ")") report("range-with-dots", word);
    if (word == "[" && next() == "[") report("compiler-keyword", "[[…]]");
  }

  // A CPU computes these as exactly as the usual functions, so its results show nothing.
  void approximation(std::string_view word) {
    const std::string_view exact = word.substr(word.find('_') + 1);
    if (!is_listed(exact, word.starts_with("fast_") ? kGeometric : kApproximated)) return;
    const Fields fields = {{"word", word},
                           {"instead", exact == "divide" || exact == "recip" ? "/" : exact}};
    if (word.starts_with("native_")) {
      reviewer_.note(offset(), "native-function", fields);
    } else {
      reviewer_.mistake(offset(), "low-precision-function", fields);
    }
  }

  void compiler_function(std::string_view word) {
    const std::string instead = portable_form_of(word);
    Fields fields = {{"word", word},
                     instead.empty() ? Field("no_other", "") : Field("instead", instead)};
    if (!instead.empty() && (word.ends_with("_fetch") || contains(word, "bool_compare") ||
                             contains(word, "compare_exchange")))
      fields.emplace_back("returns_old", "");
    reviewer_.mistake(offset(), "not-opencl-c", fields);
  }

  void attribute(std::string_view word) {
    for (const KeywordRow& row : kAttributes) {
      if (is_listed(word, row.words)) report(row.rule, word, row.instead);
    }
    if (word == "opencl_unroll_hint" && reviewer_.version < 200) {
      reviewer_.mistake(offset(), "newer-syntax",
                        {{"word", word}, {"version", "2.0"}, {"instead", "#pragma unroll"}});
    }
  }

  void number(std::string_view word) {
    const std::string digits = lower_case(word);
    const bool is_real =
        digits.find_first_of(digits.starts_with("0x") ? "p" : ".e") != std::string::npos;
    const std::string shorter(word.substr(0, word.size() - 1));
    if (digits.starts_with("0b")) {
      report("binary-literal", word);
    } else if (const std::size_t at = digits.find("ll"); at != std::string::npos) {
      report("reserved-type", word, std::string(word).erase(at, 1));
    } else if (is_real && digits.ends_with('l')) {
      report("reserved-type", word, shorter + "f");
    } else if (is_real && !digits.ends_with('f') && !digits.ends_with('h')) {
      reviewer_.note(offset(), "double-literal", {{"word", word}});
    }
  }

  void directive(const Directive& line) {
    const std::vector<std::string_view> words = kernel_tokens(line.text);
    if (words.size() < 3) return;
    if (words[1] == "include") {
      reviewer_.mistake(line.offset, "kernel-includes-header", {{"accepted", ""}});
    }
    const auto parameters_end = std::find(words.begin(), words.end(), ")");
    const bool has_parameters =
        words.size() > 3 && words[3] == "(" && words[3].data() == words[2].data() + words[2].size();
    if (words[1] == "define" && has_parameters && reviewer_.version < 300 &&
        std::find(words.begin(), parameters_end, "...") != parameters_end)
      reviewer_.mistake(line.offset, "newer-syntax", {{"macro", words[2]}, {"version", "3.0"}});
  }

  // By now it is "((void*)0)", so the line of the source must show it.
  void null_macro() {
    const SyntaxTree& tree = reviewer_.tree;
    const std::vector<std::string_view> lines = lines_of(reviewer_.source.text);
    constexpr std::string_view kNull = "((void*)0)";
    for (std::size_t at = tree.text.find(kNull); at != std::string::npos;
         at = tree.text.find(kNull, at + 1)) {
      const int line = tree.line_at(at);
      if (line >= 1 && line <= std::ssize(lines) && contains(lines[line - 1], "NULL"))
        reviewer_.note(at, "null-macro");
    }
  }

  Reviewer& reviewer_;
  std::vector<std::string_view> tokens_;
  std::set<std::string_view> written_;
  std::size_t at_ = 0;
  int depth_ = 0;
  int attribute_depth_ = -1;  // Where the __attribute__ that is being read began.
};

}  // namespace

void review_words(Reviewer& reviewer) {
  WordReader(reviewer).read();
}

}  // namespace workbook::trace
