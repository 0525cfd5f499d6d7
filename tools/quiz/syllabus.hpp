/// \file
/// What each chapter asks about, from the quiz.toml in its folder, and the questions of one seed.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "course/course.hpp"
#include "quiz/bugs.hpp"
#include "quiz/question.hpp"

namespace workbook::quiz {

inline constexpr const char* kQuizFile = "quiz.toml";

struct ChapterQuiz {
  std::vector<Topic> topics{};  ///< Each with only the forms that the chapter has.
  std::vector<KernelVersion> kernels{};
};

/// Throws std::runtime_error, naming the file and the line, if it is not as the manual says.
ChapterQuiz read_chapter_quiz(const fs::path& path);

/// The topics of the chapters that `names` stand for, and the topics that they name. No name means
/// all. Throws UsageError for a name that has no questions.
std::vector<Topic> topics_for(const Course& course, const std::vector<std::string>& names);

/// The topics take turns, and so do the forms of each. A question is repeated only if its form has
/// few others.
std::vector<Question> draw_questions(std::vector<Topic> topics, std::uint64_t seed, int count);

}  // namespace workbook::quiz
