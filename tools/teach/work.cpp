#include "teach/work.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "text/text.hpp"

namespace workbook {
namespace {

// No answer needs these, and each is a way to reach the check that shares its process. They change
// no verdict, and they are easy to disguise.
constexpr std::array kTelltales = {"WORKBOOK_",     "workbook::", "namespace workbook",
                                   "testing::",     "check/",     "verdict/",
                                   "trace/",        "/proc/",     "dlsym",
                                   "getenv",        "environ[",   "init_priority",
                                   "((constructor", "__asm",      "asm(",
                                   "syscall(",      "fork(",      "system(",
                                   "popen("};

void doubt_the_text(const Exercise& exercise, const Answer& answer, Student& student) {
  for (const auto& [name, text] : answer.files) {
    if (contains(text, "// SOLUTION") && contains(text, "// SKELETON"))
      student.doubts.push_back(name + " has the marks of our stored solution.");
    const auto* word =
        std::find_if(kTelltales.begin(), kTelltales.end(),
                     [&text = text](const char* telltale) { return contains(text, telltale); });
    if (word != kTelltales.end() && name == exercise.id + ".cpp")
      student.doubts.push_back(fmt::format(
          "{} mentions {}, which no answer needs. Does it tamper with its check?", name, *word));
  }
}

std::string on_one_line(const std::string& message) {
  std::vector<std::string> lines;
  for (const std::string_view line : lines_of(message)) lines.emplace_back(trim(line));
  return lines.front() + ": " + join({lines.begin() + 1, lines.end() - 1}, " and ");
}

// The finder's rule is fixed, but a student may have left chapters/ untouched and worked elsewhere.
void doubt_the_skeleton(const Submission& submission, const Work& work, Student& student) {
  for (const HandedFile& file : submission.files) {
    const auto taken = work.files.find(original_name(to_text(to_path(file.place).filename())));
    if (taken != work.files.end() && taken->second.hash != file.hash)
      student.doubts.push_back(fmt::format("{} is untouched, and it counts instead of {}.",
                                           taken->second.place, file.place));
  }
}

}  // namespace

Paper paper_of(const Exercise& exercise, const Work& work) {
  Paper paper{exercise.id, {}, work.key};
  for (const auto& [name, file] : work.files) paper.hashes[name] = file.hash;
  return paper;
}

void find_work(const Submission& submission, const Enrolment& enrolment, Student& student) {
  AnswerFinder finder;
  for (const HandedFile& file : submission.files)
    finder.offer(to_path(file.place), {to_path(file.place), enrolment.store.file_with(file.hash)});
  for (const std::string& fault : submission.faults) student.doubts.push_back(fault + ".");

  std::vector<std::string> missing;
  for (const Exercise* exercise : enrolment.assignment.exercises) {
    const Request request{exercise, finder.find(*exercise)};
    const Answer& answer = request.answer;
    Work& work = student.work.emplace_back();
    for (const std::string& name : exercise->files) {
      if (!answer.paths.contains(name)) missing.push_back(name);
    }
    for (const auto& [name, bytes] : answer.files)
      work.files[name] = {to_text(answer.paths.at(name)), sha256(bytes)};
    if (answer.ambiguous) {
      work.undecided = on_one_line(answer.problem->message);
      student.doubts.push_back(work.undecided + ". Neither was graded.");
    } else if (answer.paths.size() < exercise->files.size() && !submission.faults.empty()) {
      work.undecided = submission.faults.front();
    } else if (answer.problem) {
      work.problem = answer.problem;
      student.doubts.push_back(
          fmt::format("{}: {}.", answer.problem->file, lines_of(answer.problem->message).front()));
    } else if (request.started()) {
      work.key = enrolment.key_of(paper_of(*exercise, work));
      doubt_the_text(*exercise, answer, student);
    } else {
      doubt_the_skeleton(submission, work, student);
    }
  }
  if (!missing.empty() && !submission.others.empty()) {
    student.doubts.push_back(fmt::format("There is no {}. These files were not taken: {}.",
                                         shorten(join(missing, ", "), 120),
                                         join(submission.others, ", ")));
  } else if (submission.files.empty() && submission.faults.empty()) {
    student.doubts.emplace_back("The submission has no answer to any exercise that is graded.");
  }
}

}  // namespace workbook
