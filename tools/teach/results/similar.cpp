#include "teach/results/similar.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "teach/results/listing.hpp"
#include "teach/results/template.hpp"
#include "teach/similarity/passages.hpp"

namespace workbook {
namespace {

// All that is compared for one exercise.
class ComparedAnswers {
 public:
  ComparedAnswers(const Class& all, const GradingInputs& inputs, std::size_t index)
      : exercise_(*inputs.assignment.exercises[index]) {
    for (const Student& student : all.students) {
      Files files;
      for (const auto& [name, file] : student.work[index].files)
        files[name] = read_file(inputs.store.file_with(file.hash));
      if (!files.empty()) students_.push_back({student.label, student.slug, numbers_of(files)});
    }
    if (students_.empty()) return;
    skeleton_.texts = numbers_of(exercise_.skeleton());
    if (!exercise_.has_solution()) return;
    // No student's slug has an underscore.
    ours_.push_back({"(our solution)", "our_solution", numbers_of(exercise_.solution())});
    for (const auto& [name, files] : exercise_.rungs())
      ours_.push_back({fmt::format("(our rung {})", name), "our_solution", numbers_of(files)});
  }

  [[nodiscard]] bool empty() const { return students_.empty(); }

  void write_pairs(const Template& page, const fs::path& draft,
                   std::vector<SimilarPair>& pairs) const {
    std::vector<Tokens> tokens(texts_.size());
    std::transform(texts_.begin(), texts_.end(), tokens.begin(), tokens_of);
    const auto tokenised = [&](const std::vector<Author>& authors) {
      std::vector<AnswerTokens> answers(authors.size());
      for (std::size_t i = 0; i < authors.size(); ++i) {
        for (const std::size_t text : authors[i].texts) answers[i].push_back(&tokens[text]);
      }
      return answers;
    };
    for (const Overlap& overlap :
         find_overlaps(tokenised(students_), tokenised(ours_), tokenised({skeleton_}).front())) {
      stop_if_interrupted();
      const Author& student = students_[overlap.student];
      const Author& other = (overlap.is_ours ? ours_ : students_)[overlap.other];
      const double percent = std::round(100 * overlap.share);
      pairs.push_back(
          {exercise_.id, student.label, other.label, percent / 100,
           fmt::format("similar/{}/{}--{}.html", exercise_.id, student.slug, other.slug)});
      Json values = {{"exercise", exercise_.id},
                     {"student", student.label},
                     {"other", other.label},
                     {"percent", static_cast<int>(percent)},
                     {"files", Json::array()}};
      for (std::size_t file = 0; file < exercise_.files.size(); ++file) {
        const auto side = [&](const Author& author, const std::vector<std::set<int>>& lines) {
          return Json{{"who", author.label},
                      {"lines", listing_of(texts_[author.texts[file]], lines[file])}};
        };
        values["files"].push_back({{"file", exercise_.files[file]},
                                   {"sides", Json::array({side(student, overlap.lines[0]),
                                                          side(other, overlap.lines[1])})}});
      }
      write_whole(draft / to_path(pairs.back().page), page.render(values));
    }
  }

 private:
  struct Author {
    std::string label{};
    std::string slug{};
    std::vector<std::size_t> texts{};  // For each of the exercise's files, its place in texts_.
  };

  std::vector<std::size_t> numbers_of(const Files& files) {
    std::vector<std::size_t> numbers;
    for (const std::string& name : exercise_.files) {
      const std::string text = files.contains(name) ? files.at(name) : "";
      const auto [known, is_new] = by_hash_.try_emplace(sha256(text), texts_.size());
      if (is_new) texts_.push_back(text);
      numbers.push_back(known->second);
    }
    return numbers;
  }

  const Exercise& exercise_;
  std::vector<std::string> texts_;  // The distinct ones.
  std::map<std::string, std::size_t> by_hash_;
  std::vector<Author> students_;
  std::vector<Author> ours_;
  Author skeleton_;
};

}  // namespace

std::vector<SimilarPair> write_similar_pairs(const Class& all, const GradingInputs& inputs,
                                             const fs::path& draft) {
  const Template page(inputs.engine.course().root / "tools/teach/pages/similar.html");
  std::vector<SimilarPair> pairs;
  for (std::size_t i = 0; i < inputs.assignment.exercises.size(); ++i) {
    const ComparedAnswers answers(all, inputs, i);
    if (!answers.empty()) answers.write_pairs(page, draft, pairs);
  }
  return pairs;
}

}  // namespace workbook
