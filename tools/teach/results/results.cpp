#include "teach/results/results.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>

#include "teach/results/class_page.hpp"
#include "teach/results/feedback.hpp"
#include "teach/results/feedback_text.hpp"
#include "teach/results/feedback_zip.hpp"
#include "teach/results/publish.hpp"
#include "teach/results/record.hpp"
#include "teach/results/similar.hpp"
#include "teach/results/template.hpp"
#include "teach/text/numbers.hpp"

namespace workbook {
namespace {

constexpr int kGradesFormat = 1;
constexpr std::size_t kShownBlanks = 5;

bool has_hidden_checks(const Assignment& assignment) {
  return std::any_of(assignment.exercises.begin(), assignment.exercises.end(),
                     [](const Exercise* exercise) { return exercise->has_hidden_checks(); });
}

class ResultsWriter {
 public:
  ResultsWriter(const Class& all, const GradingInputs& inputs, const Provenance& provenance)
      : class_(all),
        inputs_(inputs),
        assignment_(inputs.assignment),
        provenance_(provenance),
        pages_(inputs.engine.course().root / "tools/teach/pages"),
        draft_(new_draft(inputs.store)),
        feedback_page_(pages_ / "feedback.html"),
        suite_(pages_ / "suite.xml"),
        pages_for_instructor_(has_hidden_checks(assignment_) ? "instructor" : "feedback"),
        class_page_(assignment_),
        feedback_zip_(all.site, draft_ / "feedback.zip"),
        records_(draft_ / "records", std::ios::binary),
        suites_(draft_ / "suites", std::ios::binary) {
    table_.rows = {{"student", "total", "max"}};
    for (const Exercise* exercise : assignment_.exercises) table_.rows[0].push_back(exercise->id);
  }

  void add(const Student& student) {
    stop_if_interrupted();
    const Grade grade = grade_of(student, class_, inputs_);
    Row& row = table_.rows.emplace_back(Row{as_text_cell(student.label), score_text(grade.total),
                                            score_text(assignment_.max_total())});
    std::size_t failures = 0;
    std::size_t errors = 0;
    for (const ExerciseGrade& one : grade.exercises) {
      row.push_back(score_text(one.score));
      failures += one.earned && one.verdict.status != Status::passed ? 1 : 0;
      errors += one.score ? 0 : 1;
      for (const auto& [name, file] : one.work->files)
        write_whole(draft_ / "answers" / to_path(student.slug) / to_path(file.answer),
                    read_file(inputs_.store.file_with(file.hash)));
    }
    records_ << (totals_.empty() ? "\n" : ",\n") << json_text(record_of(grade, assignment_));
    Json feedback = write_page(grade, Audience::student, "feedback");
    feedback_zip_.add(student, feedback, draft_ / "feedback" / to_path(student.slug + ".html"));
    comments_.push_back(feedback_summary(feedback));
    if (pages_for_instructor_ != "feedback")
      feedback = write_page(grade, Audience::instructor, pages_for_instructor_);
    feedback.update(
        {{"tests", grade.exercises.size()}, {"failures", failures}, {"errors", errors}});
    for (Json& exercise : feedback.at("exercises")) exercise.erase("listings");
    suites_ << suite_.render(feedback);

    class_page_.add(grade);
    totals_.push_back(grade.total);
    failures_ += failures;
    errors_ += errors;
    count(grade);
  }

  void compare_answers() {
    similar_ = write_similar_pairs(class_, inputs_, draft_);
    summary_.similar = similar_->size();
  }

  Summary finish(const std::optional<Gradebook>& gradebook) {
    summary_.reviews.insert(summary_.reviews.begin(), class_.reviews.begin(), class_.reviews.end());
    summary_.has_feedback_zip = feedback_zip_.finish();
    if (gradebook) {
      const fs::path earlier = inputs_.store.folder().parent_path() / "gradebook.csv";
      write_whole(draft_ / "gradebook.csv",
                  gradebook->filled(class_, totals_, comments_,
                                    fs::is_regular_file(earlier) ? read_file(earlier) : "",
                                    summary_.reviews));
    }
    write_whole(draft_ / "grades.csv", sheet_text(table_));
    const Json head = heading(gradebook);
    const std::string whole = json_text(head, 1);
    enclose(records_, "records", "results.json",
            whole.substr(0, whole.size() - 2) + ",\n \"students\": [", "\n]}\n");
    const std::string xml = Template(pages_ / "suites.xml")
                                .render({{"title", assignment_.title},
                                         {"tests", totals_.size() * assignment_.exercises.size()},
                                         {"failures", failures_},
                                         {"errors", errors_}});
    enclose(suites_, "suites", "junit.xml", xml.substr(0, xml.rfind("</")),
            xml.substr(xml.rfind("</")));
    Json values = class_page_.values(summary_.reviews, similar_);
    values["run"] = head;
    values["run"].erase("similar");
    values["pages"] = pages_for_instructor_;
    write_whole(draft_ / "index.html", Template(pages_ / "class.html").render(values));
    for (std::string& remark : publish(draft_, inputs_.store, Stale::remove))
      summary_.reviews.push_back({std::move(remark)});
    return summary_;
  }

 private:
  // Returns its values.
  Json write_page(const Grade& grade, Audience audience, const std::string& folder) {
    Json values = feedback_of(grade, inputs_, audience);
    values.update({{"version", provenance_.version}, {"slug", grade.student->slug}});
    write_whole(draft_ / folder / to_path(grade.student->slug + ".html"),
                feedback_page_.render(values));
    return values;
  }

  void count(const Grade& grade) {
    summary_.blank += grade.total ? 0 : 1;
    summary_.to_review += grade.reviews.empty() ? 0 : 1;
    summary_.grader_failed |= grade.grader_failed;
    if (grade.total || grade.grader_failed || class_.totals_undecided ||
        summary_.blanks.size() == kShownBlanks)
      return;
    Review& first = summary_.blanks.emplace_back(grade.reviews.front());
    first.text.insert(0, grade.student->label + ": ");
  }

  [[nodiscard]] Json heading(const std::optional<Gradebook>& gradebook) const {
    Json json = {{"format", kGradesFormat},
                 {"workbook", provenance_.version},
                 {"title", assignment_.title},
                 {"device", provenance_.device},
                 {"seed", provenance_.settings.seed},
                 {"sandbox", provenance_.settings.sandboxed},
                 {"layout", name_of(class_.site)},
                 {"prices", Json::object()},
                 {"scale", gradebook ? Json(gradebook->scale().description()) : Json()},
                 {"exercises", Json::array()},
                 {"needs_a_human", texts_of(summary_.reviews)}};
    json["similar"] = similar_ ? Json::array() : Json();
    for (std::size_t i = 0; similar_ && i < similar_->size(); ++i) {
      const auto& [exercise, student, other, share, page] = (*similar_)[i];
      json["similar"].push_back({{"exercise", exercise},
                                 {"students", Json::array({student, other})},
                                 {"share", share},
                                 {"page", page}});
    }
    for (const auto& [name, percent] : assignment_.prices.percent) json["prices"][name] = percent;
    for (const Exercise* exercise : assignment_.exercises) {
      const auto checks = provenance_.fingerprints.find(exercise->id);
      json["exercises"].push_back(
          {{"id", exercise->id},
           {"max_score", assignment_.worth(*exercise)},
           {"hidden_checks", exercise->has_hidden_checks()},
           {"checks_sha256", checks != provenance_.fingerprints.end() ? checks->second : ""}});
    }
    return json;
  }

  void enclose(std::ofstream& middle, const char* middle_name, const char* name,
               const std::string& start, const std::string& end) const {
    middle.close();
    std::ofstream file(draft_ / name, std::ios::binary);
    file << start << std::ifstream(draft_ / middle_name, std::ios::binary).rdbuf() << end
         << std::flush;
    if (!middle || !file) {
      require_disk_space(draft_);
      throw std::runtime_error("cannot write " + to_text(draft_ / name));
    }
    fs::remove(draft_ / middle_name);
  }

  const Class& class_;
  const GradingInputs& inputs_;
  const Assignment& assignment_;
  const Provenance& provenance_;
  fs::path pages_;
  fs::path draft_;  // Nothing is put in its place until all is written.
  Template feedback_page_;
  Template suite_;
  std::string pages_for_instructor_;  // The folder to which the class page links.
  ClassPage class_page_;
  FeedbackZip feedback_zip_;
  std::optional<std::vector<SimilarPair>> similar_;  // None if the answers were not compared.
  std::vector<std::string> comments_;
  Sheet table_;
  std::ofstream records_;
  std::ofstream suites_;
  std::vector<std::optional<double>> totals_;
  std::size_t failures_ = 0;
  std::size_t errors_ = 0;
  Summary summary_;
};

}  // namespace

Summary write_results(const Class& all, const GradingInputs& inputs, const Provenance& provenance,
                      const std::optional<Gradebook>& gradebook, bool compares_answers) {
  ResultsWriter writer(all, inputs, provenance);
  for (const Student& student : all.students) writer.add(student);
  if (compares_answers) writer.compare_answers();
  return writer.finish(gradebook);
}

}  // namespace workbook
