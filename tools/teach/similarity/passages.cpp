#include "teach/similarity/passages.hpp"

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <span>
#include <unordered_map>
#include <unordered_set>
#include <utility>

namespace workbook {
namespace {

// docs/instructor/grading.md states these.
constexpr std::size_t kPassageTokens = 12;
constexpr std::size_t kLeastSharedTokens = 30;
constexpr double kLeastShare = 0.7;
constexpr std::size_t kMostPartners = 4;
constexpr std::size_t kNeverCommon = 4;  // So many students, however small the class.
constexpr std::size_t kCommonInLargeClass = 10;

// Among the students who have a passage, each looks at so many on either side. That keeps the time
// in proportion to the class. A passage that few have is still followed to all of them.
constexpr std::size_t kNeighbours = 10;
constexpr std::size_t kCandidates = 12;
constexpr std::size_t kOneIn = 8;  // A candidate shares at least one in so many passages.

using Passage = std::uint64_t;

// A name counts only by where in the passage it was last used. So renaming changes nothing, but
// `a[i] + a[j]` differs from `a[i] + b[i]`.
Passage passage_at(const Token* tokens) {
  constexpr Passage kPrime = 0x9E3779B97F4A7C15;
  Passage hash = 0;
  for (std::size_t i = 0; i < kPassageTokens; ++i) {
    Passage value = tokens[i].is_name ? kPassageTokens : tokens[i].text;
    for (std::size_t before = 0; tokens[i].is_name && before < i; ++before) {
      if (tokens[before].text == tokens[i].text) value = before;
    }
    hash = (hash ^ (hash >> 32) ^ value) * kPrime;
  }
  return hash;
}

struct IndexedAnswer {
  const AnswerTokens* files;
  std::vector<std::vector<Passage>> passages{};  // For each file, by their first token.
  std::vector<Passage> distinct{};               // Sorted.

  explicit IndexedAnswer(const AnswerTokens& answer) : files(&answer) {
    for (const Tokens* tokens : answer) {
      std::vector<Passage>& all = passages.emplace_back();
      for (std::size_t i = 0; i + kPassageTokens <= tokens->size(); ++i)
        all.push_back(passage_at(&(*tokens)[i]));
      distinct.insert(distinct.end(), all.begin(), all.end());
    }
    std::sort(distinct.begin(), distinct.end());
    distinct.erase(std::unique(distinct.begin(), distinct.end()), distinct.end());
  }

  [[nodiscard]] bool has(Passage passage) const {
    return std::binary_search(distinct.begin(), distinct.end(), passage);
  }
};

class Comparison {
 public:
  Comparison(const std::vector<AnswerTokens>& students, const AnswerTokens& skeleton)
      : students_(students.begin(), students.end()), skeleton_(skeleton) {
    for (std::size_t i = 0; i < students_.size(); ++i) {
      for (const Passage passage : students_[i].distinct) holders_[passage].push_back(i);
    }
  }

  // Each student with the nearest of our answers.
  void add_copies_of(const std::vector<AnswerTokens>& ours, std::vector<Overlap>& found) const {
    const std::vector<IndexedAnswer> indexed(ours.begin(), ours.end());
    const Passages left_out = held_by_more_than(students_.size() / 2);
    for (std::size_t student = 0; student < students_.size(); ++student) {
      Overlap best;
      for (std::size_t other = 0; other < indexed.size(); ++other) {
        Overlap overlap = measured({student, other, true}, indexed[other], left_out);
        if (overlap.share > best.share) best = std::move(overlap);
      }
      if (best.share >= kLeastShare) found.push_back(std::move(best));
    }
  }

  // In a large class, many reach the same plain answer by themselves, though not most of them.
  void add_pairs(std::vector<Overlap>& found) const {
    const std::size_t count = students_.size();
    const Passages left_out =
        held_by_more_than(std::min(count / 2, std::max(kCommonInLargeClass, count / 10)));
    const std::vector<std::vector<std::size_t>> others = candidates(left_out);
    std::set<std::pair<std::size_t, std::size_t>> listed;
    for (std::size_t student = 0; student < count; ++student) {
      std::size_t partners = 0;
      for (const std::size_t candidate : others[student]) {
        const auto [first, second] = std::minmax(student, candidate);
        if (!listed.contains({first, second})) {
          Overlap overlap = measured({first, second}, students_[second], left_out);
          if (overlap.share < kLeastShare) continue;
          listed.emplace(first, second);
          found.push_back(std::move(overlap));
        }
        if (++partners == kMostPartners) break;
      }
    }
  }

 private:
  using Passages = std::unordered_set<Passage>;

  // With those of the skeleton.
  [[nodiscard]] Passages held_by_more_than(std::size_t count) const {
    Passages passages(skeleton_.distinct.begin(), skeleton_.distinct.end());
    for (const auto& [passage, holders] : holders_) {
      if (holders.size() > std::max(count, kNeverCommon)) passages.insert(passage);
    }
    return passages;
  }

  // For each student, the others who are worth measuring. Who shares the most passages comes first.
  [[nodiscard]] std::vector<std::vector<std::size_t>> candidates(const Passages& left_out) const {
    std::vector<std::size_t> counted;
    counted.reserve(students_.size());
    for (const IndexedAnswer& answer : students_)
      counted.push_back(
          std::count_if(answer.distinct.begin(), answer.distinct.end(),
                        [&](Passage passage) { return !left_out.contains(passage); }));
    std::vector<std::vector<std::size_t>> all;
    std::vector<std::size_t> shared(students_.size());  // With the current student.
    for (std::size_t student = 0; student < students_.size(); ++student) {
      std::vector<std::size_t> met;
      for (const Passage passage : students_[student].distinct) {
        if (left_out.contains(passage)) continue;
        for (const std::size_t other : neighbours(student, holders_.at(passage))) {
          if (other != student && shared[other]++ == 0) met.push_back(other);
        }
      }
      std::vector<std::size_t>& best = all.emplace_back();
      std::copy_if(met.begin(), met.end(), std::back_inserter(best), [&](std::size_t other) {
        return kOneIn * shared[other] >= std::min(counted[student], counted[other]);
      });
      std::sort(best.begin(), best.end(), [&](std::size_t a, std::size_t b) {
        return shared[a] != shared[b] ? shared[a] > shared[b] : a < b;
      });
      best.resize(std::min(best.size(), kCandidates));
      for (const std::size_t other : met) shared[other] = 0;
    }
    return all;
  }

  static std::span<const std::size_t> neighbours(std::size_t student,
                                                 const std::vector<std::size_t>& holders) {
    const std::size_t own =
        std::lower_bound(holders.begin(), holders.end(), student) - holders.begin();
    const std::size_t first = own - std::min(own, kNeighbours);
    return std::span(holders).subspan(first,
                                      std::min(own + kNeighbours + 1, holders.size()) - first);
  }

  [[nodiscard]] Overlap measured(Overlap overlap, const IndexedAnswer& other,
                                 const Passages& left_out) const {
    const IndexedAnswer& student = students_[overlap.student];
    overlap.share =
        std::max(share_of(student, other, left_out, overlap.lines[0]),
                 // NOLINTNEXTLINE(readability-suspicious-call-argument): both ways round
                 share_of(other, student, left_out, overlap.lines[1]));
    return overlap;
  }

  // A token is the answer's own unless it lies in a passage that is left out.
  static double share_of(const IndexedAnswer& answer, const IndexedAnswer& other,
                         const Passages& left_out, std::vector<std::set<int>>& lines) {
    std::size_t own = 0;
    std::size_t shared = 0;
    for (std::size_t file = 0; file < answer.passages.size(); ++file) {
      const Tokens& tokens = *(*answer.files)[file];
      const std::vector<Passage>& passages = answer.passages[file];
      std::set<int>& marked = lines.emplace_back();
      std::size_t left_out_until = 0;
      std::size_t shared_until = 0;
      for (std::size_t i = 0; i < tokens.size(); ++i) {
        if (i < passages.size() && left_out.contains(passages[i])) {
          left_out_until = i + kPassageTokens;
        } else if (i < passages.size() && other.has(passages[i])) {
          shared_until = i + kPassageTokens;
        }
        if (i < left_out_until) continue;
        ++own;
        if (i >= shared_until) continue;
        ++shared;
        marked.insert(marked.end(), tokens[i].line);
      }
    }
    return shared < kLeastSharedTokens ? 0 : static_cast<double>(shared) / static_cast<double>(own);
  }

  std::vector<IndexedAnswer> students_;
  IndexedAnswer skeleton_;
  std::unordered_map<Passage, std::vector<std::size_t>> holders_;  // The students, in their order.
};

}  // namespace

std::vector<Overlap> find_overlaps(const std::vector<AnswerTokens>& students,
                                   const std::vector<AnswerTokens>& ours,
                                   const AnswerTokens& skeleton) {
  const Comparison comparison(students, skeleton);
  std::vector<Overlap> found;
  comparison.add_copies_of(ours, found);
  comparison.add_pairs(found);
  std::stable_sort(found.begin(), found.end(),
                   [](const Overlap& a, const Overlap& b) { return a.share > b.share; });
  return found;
}

}  // namespace workbook
