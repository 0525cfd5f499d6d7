#include "teach/students/work.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "teach/download/near_name.hpp"
#include "teach/text/unicode.hpp"
#include "text/text.hpp"

namespace workbook {
namespace {

// No answer needs these, and each is a way to reach the check that shares its process. They change
// no verdict, and they are easy to disguise.
constexpr std::array kSuspiciousWords = {"WORKBOOK_",     "workbook::", "namespace workbook",
                                         "testing::",     "check/",     "verdict/",
                                         "trace/",        "/proc/",     "dlsym",
                                         "getenv",        "environ[",   "init_priority",
                                         "((constructor", "__asm",      "asm(",
                                         "syscall(",      "fork(",      "system(",
                                         "popen("};
constexpr std::size_t kMostChoices = 5;

using Places = std::vector<std::string>;

// One place for each distinct file that is, or may be, this answer file, and is not `taken`.
Places places_for(const std::string& name, const std::vector<HandedFile>& files,
                  const std::string& taken = "") {
  std::set<std::string> hashes{taken};
  Places places;
  for (const HandedFile& file : files) {
    if (file.answer == original_name(name) && hashes.insert(file.hash).second)
      places.push_back(file.place);
  }
  std::sort(places.begin(), places.end());
  places.resize(std::min(places.size(), kMostChoices));
  return places;
}

class WorkFinder {
 public:
  WorkFinder(const Submission& submission, const FileChoices& choices, const GradingInputs& inputs,
             Student& student)
      : submission_(submission), inputs_(inputs), student_(student) {
    for (const StudentEntry<FileChoice>& choice : choices) offer_chosen(choice);
    std::set<std::string> named;
    for (const HandedFile& file : submission.files) {
      named.insert(file.answer);
      offer(to_path(file.place), file.place, file.hash);
    }
    for (const HandedFile& file : submission.renamed) {
      if (file.answer.empty() || named.contains(file.answer)) continue;
      renamed_.insert(file.answer);
      offer(file.answer, file.place, file.hash);
    }
  }

  void find_all() {
    bool any_missing = false;
    for (const Exercise* exercise : inputs_.assignment.exercises) {
      const Work& work = student_.work.emplace_back(work_for(*exercise));
      any_missing = any_missing || work.files.size() < exercise->files.size();
    }
    review_shared_files();
    for (const std::string& fault : submission_.faults) {
      if (!any_missing) student_.reviews.push_back({fault + "."});
    }
    if (any_missing && !submission_.others.empty()) {
      student_.reviews.push_back(
          {fmt::format("An answer is missing. These files were not taken: {}.",
                       join(submission_.others, ", "))});
    } else if (submission_.files.empty() && submission_.renamed.empty() &&
               submission_.faults.empty() && submission_.other_code.empty()) {
      student_.reviews.push_back({"The submission has no answer to any exercise that is graded."});
    }
  }

 private:
  void offer(const fs::path& as, const std::string& place, const std::string& hash) {
    finder_.offer(as, {to_path(place), inputs_.store.file_with(hash)});
  }

  // The instructor has said that it is the answer, so UTF-16 is converted.
  void offer_chosen(const StudentEntry<FileChoice>& choice) {
    const auto& [name, place] = choice.value;
    chosen_.insert(name);
    const auto& exercises = inputs_.assignment.exercises;
    finder_.insist_on(name, std::nullopt);
    if (place.empty() || std::count(exercises.begin(), exercises.end(),
                                    inputs_.engine.course().exercise_with_file(name)) == 0)
      return;
    for (const auto* files : {&submission_.files, &submission_.renamed}) {
      for (const HandedFile& file : *files) {
        if (file.place != place) continue;
        std::string bytes = read_file(inputs_.store.file_with(file.hash));
        if (has_utf16_mark(bytes)) bytes = from_utf16(bytes).value_or(bytes);
        return finder_.insist_on(
            name, AnswerFinder::Candidate{to_path(place),
                                          inputs_.store.file_with(inputs_.store.keep_file(bytes))});
      }
    }
    throw std::runtime_error(
        fmt::format("{}: {} has handed in no file \"{}\"", choice.source, student_.label, place));
  }

  [[nodiscard]] Review choice_among(std::string text, const std::string& name,
                                    const Places& places) const {
    std::string line = fmt::format("{}.{} = {}", in_quotes(student_.key), in_quotes(name),
                                   in_quotes(places.front()));
    for (std::size_t i = 1; i < places.size(); ++i)
      line += (i == 1 ? "  # or " : " or ") + in_quotes(places[i]);
    return {std::move(text), "[files]\n" + line};
  }

  Work work_for(const Exercise& exercise) {
    const Request request{&exercise, finder_.find(exercise)};
    const Answer& answer = request.answer;
    Work work;
    for (const auto& [name, bytes] : answer.files) {
      if (answer.paths.contains(name))
        work.files[name] = {to_text(answer.paths.at(name)), sha256(bytes),
                            exercise.packed_name(name)};
    }
    for (const std::string& name : exercise.files) {
      if (answer.files.contains(name)) {
        review_present(name, request, work);
      } else if (answer.ambiguous && answer.paths.contains(name)) {
        review_ambiguous(exercise.packed_name(name), work);
      } else if (!answer.paths.contains(name) && !chosen_.contains(exercise.packed_name(name))) {
        review_missing(exercise.packed_name(name), work);
      }
    }
    if (work.undecided) return work;
    if (answer.problem) {
      work.problem = answer.problem;
      student_.reviews.push_back(
          {fmt::format("{}: {}", answer.problem->file, answer.problem->message)});
    } else if (request.started()) {
      work.key = inputs_.key_of(distinct_answer_of(exercise, work));
      review_text(exercise, answer);
    }
    return work;
  }

  void review_ambiguous(const std::string& name, Work& work) const {
    const Places places = places_for(
        name, renamed_.contains(original_name(name)) ? submission_.renamed : submission_.files);
    work.undecided = choice_among(fmt::format("Different files could be {}: {}. None was graded.",
                                              name, join(places, " and ")),
                                  name, places);
  }

  void review_missing(const std::string& name, Work& work) const {
    if (!submission_.faults.empty()) {
      work.undecided = {join(submission_.faults, "; ") +
                            ". Put a whole copy into the download, or decide the total.",
                        adjustment_lines(student_)};
      return;
    }
    Places places;
    std::copy_if(
        submission_.other_code.begin(), submission_.other_code.end(), std::back_inserter(places),
        [&](const std::string& place) { return may_hold(split(place, '/').back(), name); });
    if (places.empty()) return;
    const std::string text =
        fmt::format("There is no {}, but there is {}.", name, join(places, ", "));
    places.emplace_back();
    work.undecided = choice_among(text, name, places);
  }

  // A main.c that lies in no assignment's folder is tried for each.
  void review_shared_files() {
    std::map<std::string, int> takers;
    for (const Work& work : student_.work) {
      for (const auto& [name, file] : work.files) ++takers[file.place];
    }
    for (Work& work : student_.work) {
      for (const auto& [name, file] : work.files) {
        if (takers.at(file.place) < 2 || chosen_.contains(file.answer) || work.unless_points)
          continue;
        work.unless_points = choice_among(
            fmt::format("{} could be for several exercises, and earns nothing as {}. Was it meant "
                        "as that?",
                        file.place, file.answer),
            file.answer, {file.place, ""});
      }
    }
  }

  void review_present(const std::string& own_name, const Request& request, Work& work) {
    const HandedFile& file = work.files.at(own_name);
    const std::string& bytes = request.answer.files.at(own_name);
    const std::string& name = file.answer;
    if (chosen_.contains(name)) return;
    if (has_utf16_mark(bytes)) {
      work.unless_passed = choice_among(
          fmt::format("{} is saved as UTF-16, which no compiler reads. Naming it has it converted "
                      "and graded.",
                      file.place),
          name, {file.place, ""});
    } else if (bytes.find('\0') != std::string::npos) {
      work.unless_passed = {
          fmt::format("{} is not text, or is UTF-16 without its mark.", file.place),
          adjustment_lines(student_, request.exercise->id)};
    } else if (renamed_.contains(original_name(name))) {
      student_.reviews.push_back({fmt::format("{} was taken for {}.", file.place, name)});
      work.unless_points = choice_among(
          fmt::format("{} earns nothing as {}. Was it meant as that?", file.place, name), name,
          {file.place, ""});
    } else {
      review_rivals(file, request, work);
    }
  }

  // The finder's rule is fixed, but a student may have left that file behind and worked in another.
  void review_rivals(const HandedFile& file, const Request& request, Work& work) const {
    Places places = places_for(file.answer, submission_.renamed, file.hash);
    if (!request.started() && request.exercise->namesakes.empty()) {
      const Places namesakes = places_for(file.answer, submission_.files, file.hash);
      places.insert(places.end(), namesakes.begin(), namesakes.end());
    }
    if (places.empty()) return;
    const std::string text =
        fmt::format("{} {}, and there is also {}. Which is the answer?", file.place,
                    request.started() ? "does not pass" : "is untouched", join(places, ", "));
    places.push_back(file.place);
    work.unless_passed = choice_among(text, file.answer, places);
  }

  void review_text(const Exercise& exercise, const Answer& answer) {
    for (const auto& [name, text] : answer.files) {
      if (contains(text, "// SOLUTION") && contains(text, "// SKELETON"))
        student_.reviews.push_back({name + " has the marks of our stored solution."});
      // A whole program may have a use for all but the first.
      const auto* end = exercise.program ? kSuspiciousWords.begin() + 1 : kSuspiciousWords.end();
      const auto* word =
          std::find_if(kSuspiciousWords.begin(), end,
                       [&text = text](const char* one) { return contains(text, one); });
      if (word != end && !name.ends_with(".cl"))
        student_.reviews.push_back({fmt::format(
            "{} mentions {}, which no answer needs. Does it tamper with its check?", name, *word)});
    }
  }

  const Submission& submission_;
  const GradingInputs& inputs_;
  Student& student_;
  AnswerFinder finder_;
  std::set<std::string> chosen_;   // The answer files that the course file decides on.
  std::set<std::string> renamed_;  // Those that only a near name stands for.
};

}  // namespace

DistinctAnswer distinct_answer_of(const Exercise& exercise, const Work& work) {
  DistinctAnswer answer{exercise.id, {}, work.key};
  for (const auto& [name, file] : work.files) answer.hashes[name] = file.hash;
  return answer;
}

void find_work(const Submission& submission, const FileChoices& choices,
               const GradingInputs& inputs, Student& student) {
  WorkFinder(submission, choices, inputs, student).find_all();
}

}  // namespace workbook
