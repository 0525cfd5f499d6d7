// Questions about the banks of local memory.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "quiz/access_text.hpp"
#include "quiz/question.hpp"
#include "text/text.hpp"

namespace workbook::quiz {
namespace {

constexpr int kBankCount = 32;
constexpr const char* kAboutBanks = "Local memory has 32 banks, and each float is one word.";

struct BusiestBank {
  int bank = 0;
  std::vector<int> words{};  // The different ones, each of which takes a turn.

  [[nodiscard]] int turns() const { return static_cast<int>(words.size()); }
};

BusiestBank busiest_bank(const std::function<int(int lane)>& word_of) {
  std::array<std::set<int>, kBankCount> wanted;
  for (int lane = 0; lane < kLanes; ++lane)
    wanted.at(word_of(lane) % kBankCount).insert(word_of(lane));
  BusiestBank busiest;
  for (int bank = 0; bank < kBankCount; ++bank) {
    const std::set<int>& words = wanted.at(bank);
    if (words.size() > busiest.words.size())
      busiest = {bank, std::vector<int>(words.begin(), words.end())};
  }
  return busiest;
}

Question turns_question(const std::string& request, const std::function<int(int)>& word_of) {
  const BusiestBank busiest = busiest_bank(word_of);
  const std::vector<int>& words = busiest.words;
  std::string explanation =
      fmt::format("Word w is in bank w % 32. The first lanes want the words {}, {}, {} and {}. ",
                  word_of(0), word_of(1), word_of(2), word_of(3));
  if (words.size() == 1) {
    explanation +=
        "No bank is asked for two different words by any of the lanes, so there is no conflict.";
  } else {
    explanation += fmt::format(
        "No bank is asked for more different words than bank {}, which must serve {}, one in each "
        "turn: {}.",
        busiest.bank, words.size(),
        words.size() <= 8 ? listed(words)
                          : fmt::format("{}, {}, {} and so on up to {}", words[0], words[1],
                                        words[2], words.back()));
  }
  if (word_of(0) == word_of(1)) explanation += " Lanes that want the same word get it in one turn.";
  return {fmt::format("{} {} How many turns does the request take?", kAboutBanks, request),
          whole_numbers({busiest.turns()}), explanation};
}

Question turns_of_stride(Dice& dice) {
  const int stride = dice.one_of({1, 2, 3, 4, 6, 8, 12, 16, 17, 24, 32, 33, 48, 64});
  const int start = dice.one_of({0, 0, 1, 5});
  return turns_question(
      fmt::format("The lanes `j` = 0 to 31 of a warp each read the float `tile[{}]`.",
                  index_code(stride, "j", start)),
      [=](int lane) { return stride * lane + start; });
}

Question turns_with_broadcast(Dice& dice) {
  const int sharing = dice.one_of({2, 4, 8, 16});
  const int stride = dice.one_of({2, 4, 8, 16, 32, 33});
  return turns_question(
      fmt::format("The lanes `j` = 0 to 31 of a warp each read the float `tile[j / {} * {}]`.",
                  sharing, stride),
      [=](int lane) { return lane / sharing * stride; });
}

Question turns_of_column(Dice& dice) {
  const int length = dice.one_of({8, 16, 17, 20, 24, 32, 33, 34, 36, 40, 64, 65});
  const int column = dice.between(0, 7);
  return turns_question(
      fmt::format("A kernel has `local float tile[32][{}]`. The lanes `j` = 0 to 31 "
                  "of a warp each read `tile[j][{}]`.",
                  length, column),
      [=](int lane) { return lane * length + column; });
}

Question bank_of_element(Dice& dice) {
  const int length = dice.one_of({16, 17, 18, 20, 32, 33, 34});
  const int row = dice.between(2, 15);
  const int column = dice.between(0, 15);
  const int word = row * length + column;
  return {
      fmt::format("{} A kernel has `local float tile[16][{}]`, which begins in bank 0. In which "
                  "bank is `tile[{}][{}]`?",
                  kAboutBanks, length, row, column),
      whole_numbers({word % kBankCount}),
      fmt::format("It is word {0} × {1} + {2} = {3}, and {3} % 32 = {4}.", row, length, column,
                  word, word % kBankCount)};
}

Question least_padding(Dice& dice) {
  const int across = dice.one_of({8, 16, 32});
  const int length = across * dice.between(1, 3);
  std::string table = "| Floats added | Row length | Turns |\n|---|---|---|\n";
  int added = -1;
  for (int turns = 0; turns != 1;) {
    const int padded = length + ++added;
    turns = busiest_bank([=](int lane) { return lane % across * padded + lane / across; }).turns();
    table += fmt::format("| {} | {} | {} |\n", added, padded, turns);
  }
  return {
      fmt::format("{} A kernel has `local float tile[{}][{}]`. {} Each reads `tile[x][y]`. What is "
                  "the smallest number of floats that you must add to each row, so that this "
                  "request has no bank conflict?",
                  kAboutBanks, across, length, lanes_text(across)),
      whole_numbers({added}),
      fmt::format("A lane wants the word x × row length + y. The warp reads {} from each of {} "
                  "rows, and all those words must be in different banks. Try each length:\n\n{}",
                  count_of(kLanes / across, "float"), across, table)};
}

}  // namespace

Topic banks_topic() {
  return {"banks",
          "Bank conflicts",
          {{"banks.stride", turns_of_stride},
           {"banks.broadcast", turns_with_broadcast},
           {"banks.column", turns_of_column},
           {"banks.element", bank_of_element},
           {"banks.padding", least_padding}}};
}

}  // namespace workbook::quiz
