/// \file
/// The ids that the work-items of a 1-D or 2-D launch wrote down, against those that they have.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <string>

#include "check/check.hpp"

namespace workbook::check {

class IdTable {
 public:
  /// The launch's first three arguments hold the global, local and group ids, as `int` or `int2`.
  IdTable(const Launched& launched, Shape group)
      : arrays_(launched.arguments), items_(arrays_.front().shape), group_(group) {}

  /// Fails at the first wrong id, and shows it among its neighbours.
  [[nodiscard]] testing::AssertionResult is_right() const {
    for (int i = 0; i < items_.count(); ++i) {
      for (int column = 0; column < kColumns; ++column) {
        if (written(column, i) == expected(column, i)) continue;
        return failure(
            {Kind::wrong_value,
             fmt::format("{}[{}] {} {}, expected {}\n{}{}", arrays_[column].name, i,
                         is_garbage(written(column, i)) ? "holds" : "is", shown(written(column, i)),
                         shown(expected(column, i)), rows_around(i), cause(column, i))});
      }
    }
    return testing::AssertionSuccess();
  }

 private:
  using Id = std::array<int, 2>;  // The second is 0 in one dimension.
  static constexpr int kColumns = 3;
  static constexpr std::array<const char*, kColumns> kHeadings = {"global", "local", "group"};

  [[nodiscard]] Id written(int column, int i) const {
    const Argument& array = arrays_[column];
    Id id{};
    std::memcpy(id.data(), &array.bytes[i * array.element], array.element);
    return id;
  }

  [[nodiscard]] Id expected(int column, int i) const {
    const int x = i % items_.width;
    const int y = i / items_.width;
    const int rows = std::max(group_.height, 1);
    const std::array<Id, kColumns> ids = {Id{x, y}, Id{x % group_.width, y % rows},
                                          Id{x / group_.width, y / rows}};
    return ids[column];
  }

  static bool is_garbage(Id id) {
    return trace::is_poison(static_cast<std::uint32_t>(id[0])) ||
           trace::is_poison(static_cast<std::uint32_t>(id[1]));
  }

  [[nodiscard]] std::string shown(Id id) const {
    if (is_garbage(id)) return "garbage";
    return items_.dimensions() == 1 ? std::to_string(id[0]) : fmt::format("({}, {})", id[0], id[1]);
  }

  [[nodiscard]] std::string rows_around(int wrong) const {
    constexpr int kRows = 6;
    const int first = std::max(0, std::min(wrong - 2, items_.count() - kRows));
    std::string text = fmt::format("    {:8}{:<30}expected\n    index", "", "yours");
    for (int column = 0; column < 2 * kColumns; ++column) {
      text +=
          fmt::format("{}{:<9}", column % kColumns == 0 ? "   " : "", kHeadings[column % kColumns]);
    }
    for (int i = first; i < std::min(first + kRows, items_.count()); ++i) {
      std::string yours;
      std::string right;
      for (int column = 0; column < kColumns; ++column) {
        yours += fmt::format("{:<8} ", shown(written(column, i)));
        right += fmt::format("{:<8} ", shown(expected(column, i)));
      }
      text.erase(text.find_last_not_of(' ') + 1);
      text += fmt::format("\n  {} {:>5}   {}   {}", i == wrong ? '>' : ' ', i, yours, right);
    }
    return text.erase(text.find_last_not_of(' ') + 1);
  }

  template <typename Predicate>
  [[nodiscard]] int count_where(const Predicate& holds) const {
    int count = 0;
    for (int i = 0; i < items_.count(); ++i) count += holds(i) ? 1 : 0;
    return count;
  }

  [[nodiscard]] std::string cause(int column, int wrong) const {
    const std::string& name = arrays_[column].name;
    const int all = items_.count();
    if (is_garbage(written(column, wrong))) {
      return fmt::format("\nNothing wrote {} of the {} elements of {}.",
                         count_where([&](int i) { return is_garbage(written(column, i)); }), all,
                         name);
    }
    for (int other = 0; other < kColumns; ++other) {
      if (count_where([&](int i) { return written(column, i) == expected(other, i); }) == all) {
        return fmt::format("\nEvery element of {} holds its work-item's {} id.", name,
                           kHeadings[other]);
      }
    }
    const auto swapped = [&](int i) {
      return written(column, i) == Id{expected(column, i)[1], expected(column, i)[0]};
    };
    if (items_.dimensions() == 2 && count_where(swapped) == all) {
      return "\n"
             "x and y have changed places everywhere, in the pair or in the index. Dimension 0 is "
             "x, and runs along a row.";
    }
    return "";
  }

  std::vector<Argument> arrays_;
  Shape items_;
  Shape group_;
};

}  // namespace workbook::check
