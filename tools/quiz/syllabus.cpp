#include "quiz/syllabus.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "course/toml_file.hpp"
#include "text/text.hpp"

namespace workbook::quiz {
namespace {

constexpr int kQuizFormat = 1;
constexpr int kTriesForANewQuestion = 20;

void add_form(std::vector<Topic>& topics, const Topic& of, const Form& form) {
  auto topic = std::find_if(topics.begin(), topics.end(),
                            [&](const Topic& other) { return other.id == of.id; });
  if (topic == topics.end()) topic = topics.insert(topic, Topic{of.id, of.title});
  // Each chapter's forms about bugs have kernels of their own.
  if (of.id == kBugTopic || std::none_of(topic->forms.begin(), topic->forms.end(),
                                         [&](const Form& other) { return other.id == form.id; }))
    topic->forms.push_back(form);
}

// Adds the forms that `name` stands for, or all if it is empty. False if there are none.
bool add_forms(std::vector<Topic>& topics, const std::vector<Topic>& from,
               const std::string& name) {
  bool found = false;
  for (const Topic& topic : from) {
    for (const Form& form : topic.forms) {
      if (!name.empty() && name != topic.id && name != form.id) continue;
      add_form(topics, topic, form);
      found = true;
    }
  }
  return found;
}

std::string ids_of(const std::vector<Topic>& topics) {
  std::vector<std::string> ids;
  ids.reserve(topics.size());
  for (const Topic& topic : topics) ids.push_back(topic.id);
  return listed(ids);
}

std::string text_with_placeholders(const TomlFile& file, const toml::table& table,
                                   const char* key) {
  std::string text(trim(file.text(table, key)));
  try {
    fill_in(text, {1, 1});
  } catch (const std::runtime_error&) {
    file.fail(*table.get(key), "the only placeholders are {n}, {last}, {group} and {global}");
  }
  return text;
}

std::size_t only_place(const TomlFile& file, const toml::table& table, const char* key,
                       const std::string& source) {
  const std::string part = file.text(table, key);
  const std::size_t at = source.find(part);
  if (at == std::string::npos || at != source.rfind(part))
    file.fail(*table.get(key), fmt::format("`{}` must occur exactly once in the kernel", key));
  return at;
}

KernelVersion read_bug(const TomlFile& file, const toml::table& table, const KernelVersion& right) {
  KernelVersion wrong{right.purpose, right.source, kind_named(file.text(table, "kind"))};
  if (!wrong.bug || !can_be_asked_about(*wrong.bug))
    file.fail(table,
              "`kind` must be out_of_bounds, data_race, barrier_divergence or uninitialised");
  const std::size_t at = only_place(file, table, "old", right.source);
  const std::size_t length = file.text(table, "old").size();
  wrong.source.replace(at, length, file.text(table, "new"));
  const std::size_t start = right.source.rfind('\n', at) + 1;
  wrong.fix = right.source.substr(start, right.source.find('\n', at + length - 1) - start);
  wrong.why = text_with_placeholders(file, table, "why");
  if (!table.contains("at")) return wrong;
  if (wrong.bug != Kind::out_of_bounds && wrong.bug != Kind::barrier_divergence)
    file.fail(table, "only out_of_bounds and barrier_divergence happen `at` one line");
  const std::string before = wrong.source.substr(0, only_place(file, table, "at", wrong.source));
  wrong.line = 1 + static_cast<int>(std::count(before.begin(), before.end(), '\n'));
  return wrong;
}

void read_kernel(const TomlFile& file, const toml::table& table,
                 std::vector<KernelVersion>& versions) {
  const KernelVersion right{.purpose = text_with_placeholders(file, table, "purpose"),
                            .source = file.text(table, "source"),
                            .why = text_with_placeholders(file, table, "why")};
  const toml::array* bugs = table.get_as<toml::array>("bug");
  if (bugs == nullptr || !bugs->is_array_of_tables())
    file.fail(table, "a kernel needs at least one [[kernel.bug]]");
  versions.push_back(right);
  for (const toml::node& bug : *bugs) versions.push_back(read_bug(file, *bug.as_table(), right));
}

// By their chapters' folder names. An instructor's own file adds to the workbook's.
std::map<std::string, std::set<fs::path>> quiz_files(const Course& course) {
  std::map<std::string, std::set<fs::path>> files;
  for (const Exercise& exercise : course.exercises) {
    const fs::path file = exercise.task_folder().parent_path() / kQuizFile;
    if (fs::exists(file)) files[exercise.chapter].insert(file);
  }
  return files;
}

}  // namespace

ChapterQuiz read_chapter_quiz(const fs::path& path) {
  const TomlFile file(path, kQuizFormat);
  ChapterQuiz quiz;
  if (file.root().contains("topics")) {
    for (const std::string& name : file.texts(file.root(), "topics")) {
      if (!name.empty() && add_forms(quiz.topics, computed_topics(), name)) continue;
      file.fail(*file.root().get("topics"),
                fmt::format("\"{}\" is no topic and no form of one. The topics are {}", name,
                            ids_of(computed_topics())));
    }
  }
  for (const toml::table* kernel : file.tables("kernel")) read_kernel(file, *kernel, quiz.kernels);
  add_forms(quiz.topics, {bugs_topic(quiz.kernels)}, "");
  if (quiz.topics.empty()) file.fail(file.root(), "a quiz needs `topics` or a [[kernel]]");
  return quiz;
}

std::vector<Topic> topics_for(const Course& course, const std::vector<std::string>& names) {
  const std::map<std::string, std::set<fs::path>> files = quiz_files(course);
  const auto topics_of = [&](const std::set<std::string>& chapters) {
    std::vector<Topic> topics;
    for (const std::string& chapter : chapters) {
      for (const fs::path& file : files.at(chapter))
        add_forms(topics, read_chapter_quiz(file).topics, "");
    }
    return topics;
  };
  std::set<std::string> all;
  for (const auto& [chapter, paths] : files) all.insert(chapter);
  if (all.empty()) throw UsageError("no chapter of this copy of the workbook has a quiz.");
  if (names.empty()) return topics_of(all);

  const std::vector<Topic> known = topics_of(all);
  const std::string choices =
      fmt::format("These chapters have a quiz: {}.\nThese are the topics: {}.",
                  listed(std::vector<std::string>(all.begin(), all.end())), ids_of(known));
  // Sorted, so that the order of the names does not change a paper.
  std::vector<Topic> chosen;
  std::set<std::string> chapters;
  for (const std::string& name : std::set<std::string>(names.begin(), names.end())) {
    if (!name.empty() && add_forms(chosen, known, name)) continue;
    std::string chapter;
    try {
      chapter = course.named(name).front()->chapter;
    } catch (const UsageError&) {
      throw UsageError(fmt::format("there is no chapter or topic \"{}\".\n{}", name, choices));
    }
    if (!all.contains(chapter))
      throw UsageError(fmt::format("chapter {} has no quiz.\n{}", chapter, choices));
    chapters.insert(chapter);
  }
  add_forms(chosen, topics_of(chapters), "");
  return chosen;
}

std::vector<Question> draw_questions(std::vector<Topic> topics, std::uint64_t seed, int count) {
  Dice dice(seed);
  std::vector<Question> questions;
  std::set<std::string> asked;
  for (std::size_t round = 0; std::ssize(questions) < count; ++round) {
    dice.shuffle(topics);
    for (Topic& topic : topics) {
      if (std::ssize(questions) == count) break;
      if (round % topic.forms.size() == 0) dice.shuffle(topic.forms);
      Question question;
      for (int tries = 0; tries < kTriesForANewQuestion; ++tries) {
        question = topic.forms[round % topic.forms.size()].make(dice);
        if (asked.insert(question.subject.empty() ? question.text : question.subject).second) break;
      }
      question.topic = topic.title;
      questions.push_back(std::move(question));
    }
  }
  return questions;
}

}  // namespace workbook::quiz
