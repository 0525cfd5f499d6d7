// Questions about the work and the depth of reductions and scans.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <numeric>

#include "quiz/question.hpp"

namespace workbook::quiz {
namespace {

constexpr const char* kAskWorkAndDepth =
    "What are the work and the depth, in that order? The work is the number of additions, and the "
    "depth is the number of rounds.";

// How many values remain after each round or pass, down to 1.
std::vector<int> remaining_values(int count, int per_result) {
  std::vector<int> counts;
  while (count > 1) counts.push_back(count = divided_up(count, per_result));
  return counts;
}

int sum_of(const std::vector<int>& numbers) {
  return std::accumulate(numbers.begin(), numbers.end(), 0);
}

Question work_of_tree(Dice& dice) {
  const int n = dice.below(3) == 0 ? 1 << dice.between(4, 10) : dice.between(9, 1000);
  const std::vector<int> counts = remaining_values(n, 2);
  return {
      fmt::format("A tree sums {} values. In each round, it adds as many pairs as it can. {}", n,
                  kAskWorkAndDepth),
      whole_numbers({n - 1, static_cast<int>(counts.size())}),
      fmt::format("Each addition leaves one value fewer, so the work is {0} - 1 = {1}. Each round "
                  "halves the count, rounded up, which leaves {2}. That is {3} rounds.",
                  n, n - 1, listed(counts), counts.size())};
}

Question work_of_hillis_steele(Dice& dice) {
  const int n = dice.one_of({6, 8, 10, 12, 16, 20, 24, 32, 50, 64, 100, 128});
  std::vector<int> gaps;
  std::vector<int> additions;
  for (int gap = 1; gap < n; gap *= 2) {
    gaps.push_back(gap);
    additions.push_back(n - gap);
  }
  return {
      fmt::format("Hillis and Steele's scan runs on {} values. {}", n, kAskWorkAndDepth),
      whole_numbers({sum_of(additions), static_cast<int>(gaps.size())}),
      fmt::format("The gaps are {}, so there are {} rounds. In a round, every element adds, except "
                  "the first `gap` of them. The work is {} = {}.",
                  listed(gaps), gaps.size(), fmt::join(additions, " + "), sum_of(additions))};
}

Question work_of_brent_kung(Dice& dice) {
  const int n = 1 << dice.between(2, 7);
  const std::vector<int> up = remaining_values(n, 2);
  std::vector<int> down;
  for (int totals = 2; totals < n; totals *= 2) down.push_back(totals - 1);
  const int work = sum_of(up) + sum_of(down);
  const int rounds = static_cast<int>(up.size() + down.size());
  return {
      fmt::format("Brent and Kung's scan, with an up-sweep and a down-sweep, runs on {} values. {}",
                  n, kAskWorkAndDepth),
      whole_numbers({work, rounds}),
      fmt::format("The up-sweep is a tree, with these additions in its rounds: {}. The down-sweep "
                  "has one round fewer, with these: {}. So the work is {} + {} = {}, and the depth "
                  "is {} + {} = {}.",
                  listed(up), listed(down), sum_of(up), sum_of(down), work, up.size(), down.size(),
                  rounds)};
}

Question passes_of_reduction(Dice& dice) {
  const int size = dice.one_of({16, 32, 64, 128, 256});
  const int digit = dice.between(1, 9);
  const int n = digit * dice.one_of({100, 1'000, 10'000, 100'000, 1'000'000});
  const std::vector<int> counts = remaining_values(n, size);
  return {
      fmt::format("In one launch of a reduction, each group turns up to {} values into one. How "
                  "many launches does it take to sum {} values?",
                  size, n),
      whole_numbers({static_cast<int>(counts.size())}),
      fmt::format("Each launch divides the count by {}, rounded up. Starting from {}, that leaves "
                  "{}.",
                  size, n, listed(counts))};
}

Question depth_with_loops(Dice& dice) {
  const int rounds = dice.between(3, 8);
  const int items = 1 << rounds;
  const int each = dice.one_of({2, 4, 8, 10, 16, 32});
  return {
      fmt::format("A group of {} work-items sums {} values. First each work-item adds up an equal "
                  "share in a loop, starting with the first value of its share. Then a tree adds "
                  "up their sums. What is the depth: the longest chain of additions, in which "
                  "each waits for the one before?",
                  items, items * each),
      whole_numbers({each - 1 + rounds}),
      fmt::format("A share has {0} / {1} = {2} values, so a loop is a chain of {2} - 1 = {3}. All "
                  "loops run at the same time. A tree of {1} values has {4} rounds. The depth is "
                  "{3} + {4} = {5}.",
                  items * each, items, each, each - 1, rounds, each - 1 + rounds)};
}

}  // namespace

Topic work_topic() {
  return {"work",
          "Work and depth",
          {{"work.tree", work_of_tree},
           {"work.hillis", work_of_hillis_steele},
           {"work.brent", work_of_brent_kung},
           {"work.passes", passes_of_reduction},
           {"work.loops", depth_with_loops}}};
}

}  // namespace workbook::quiz
