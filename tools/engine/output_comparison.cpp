#include "engine/output_comparison.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <string>

#include "text/text.hpp"

namespace workbook {
namespace {

class OutputWords {
 public:
  explicit OutputWords(std::string_view text) : text_(without_bom(text)) {}

  // Empty at the end.
  std::string_view next() {
    start_ = std::min(text_.find_first_not_of(" \t\r\n\v\f", end_), text_.size());
    end_ = std::min(text_.find_first_of(" \t\r\n\v\f,;:=()[]", start_), text_.size());
    if (end_ == start_ && end_ < text_.size()) ++end_;
    return text_.substr(start_, end_ - start_);
  }

  // Of the latest word.
  [[nodiscard]] Fields place() const {
    const std::string_view before = text_.substr(0, start_);
    OutputWords in_line(before.substr(before.rfind('\n') + 1));
    std::size_t word = 1;
    while (!in_line.next().empty()) ++word;
    return {{"line", std::count(before.begin(), before.end(), '\n') + 1}, {"word", word}};
  }

 private:
  std::string_view text_;
  std::size_t start_ = 0;
  std::size_t end_ = 0;
};

std::optional<double> number_in_word(std::string_view word) {
  if (word.empty() || word.find_first_not_of("0123456789+-.eE") != std::string_view::npos)
    return std::nullopt;
  const std::string text(word);
  char* end = nullptr;
  const double value = std::strtod(text.c_str(), &end);
  return *end == '\0' && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

bool words_agree(std::string_view actual, std::string_view expected, double tolerance) {
  if (actual == expected) return true;
  const std::optional<double> got = number_in_word(actual);
  const std::optional<double> wanted = number_in_word(expected);
  if (!got || !wanted) return false;
  // From here on, two whole numbers may be the same double.
  constexpr double kLargestExact = 9e15;
  if (tolerance == 0 && std::abs(*wanted) > kLargestExact &&
      expected.find_first_of(".eE") == std::string_view::npos)
    return false;
  return std::abs(*got - *wanted) <= tolerance * std::max(1.0, std::abs(*wanted));
}

std::optional<Finding> first_different_byte(std::string_view actual, std::string_view expected,
                                            std::string_view name) {
  const auto [got, wanted] =
      std::mismatch(actual.begin(), actual.end(), expected.begin(), expected.end());
  if (actual.size() != expected.size())
    return finding_for("wrong-length", {{"name", name},
                                        {"values", count_of(actual.size(), "byte")},
                                        {"expected", expected.size()}});
  if (got == actual.end()) return std::nullopt;
  return finding_for("wrong-result",
                     {{"name", fmt::format("byte {} of {}", got - actual.begin(), name)},
                      {"actual", static_cast<unsigned char>(*got)},
                      {"expected", static_cast<unsigned char>(*wanted)}});
}

}  // namespace

std::optional<Finding> first_difference(std::string_view actual, std::string_view expected,
                                        double tolerance, std::string_view name) {
  constexpr std::size_t kShownWord = 60;
  if (expected.find('\0') != std::string_view::npos)
    return first_different_byte(actual, expected, name);
  OutputWords ours(actual);
  OutputWords theirs(expected);
  for (;;) {
    const std::string_view got = ours.next();
    const std::string_view wanted = theirs.next();
    if (got.empty() && wanted.empty()) return std::nullopt;
    if (words_agree(got, wanted, tolerance)) continue;
    Fields fields = (got.empty() ? theirs : ours).place();
    fields.emplace_back("name", name);
    if (!got.empty()) fields.emplace_back("actual", shorten(got, kShownWord));
    if (!wanted.empty()) fields.emplace_back("expected", shorten(wanted, kShownWord));
    if (tolerance > 0 && number_in_word(got) && number_in_word(wanted))
      fields.emplace_back("tolerance", fmt::format("{:g}", tolerance));
    return finding_for(got.empty()      ? "output-too-short"
                       : wanted.empty() ? "output-too-long"
                                        : "output-differs",
                       fields);
  }
}

}  // namespace workbook
