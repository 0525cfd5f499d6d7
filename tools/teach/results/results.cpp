#include "teach/results/results.hpp"

#include <fmt/format.h>

#include <fstream>

#include "teach/results/overview.hpp"
#include "teach/results/template.hpp"

namespace workbook {
namespace {

constexpr int kGradesFormat = 1;

class ResultsWriter {
 public:
  ResultsWriter(const Enrolment& enrolment, const Provenance& provenance)
      : assignment_(enrolment.assignment),
        store_(enrolment.store),
        provenance_(provenance),
        pages_(enrolment.engine.course().root / "tools/teach/pages"),
        draft_(store_.folder() / "draft"),
        feedback_page_(pages_ / "feedback.html"),
        suite_(pages_ / "suite.xml"),
        overview_(assignment_) {
    fs::remove_all(draft_);
    for (const char* folder : {"feedback", "answers"}) fs::create_directories(draft_ / folder);
    records_.open(draft_ / "records", std::ios::binary);
    suites_.open(draft_ / "suites", std::ios::binary);
    table_.rows = {{"student", "total", "max"}};
    for (const Exercise* exercise : assignment_.exercises) table_.rows[0].push_back(exercise->id);
  }

  void add(const Student& student) {
    stop_if_interrupted();
    const Grade grade = grade_of(student, assignment_, store_);
    Row& row = table_.rows.emplace_back(Row{as_text_cell(student.label), score_text(grade.total),
                                            score_text(assignment_.max_total())});
    std::size_t failures = 0;
    std::size_t errors = 0;
    for (const Mark& mark : grade.marks) {
      row.push_back(score_text(mark.score));
      if (mark.verdict.status != Status::passed) ++(mark.score ? failures : errors);
      for (const auto& [name, file] : mark.work->files)
        write_file(draft_ / "answers" / to_path(student.slug) / name,
                   read_file(store_.file_with(file.hash)));
    }
    records_ << (totals_.empty() ? "\n" : ",\n") << json_text(record_of(grade, assignment_));
    Json feedback = feedback_of(grade, assignment_, store_);
    feedback.update({{"version", provenance_.version},
                     {"tests", grade.marks.size()},
                     {"failures", failures},
                     {"errors", errors}});
    write_file(draft_ / "feedback" / to_path(student.slug + ".html"),
               feedback_page_.render(feedback));
    suites_ << suite_.render(feedback);

    overview_.add(grade);
    totals_.push_back(grade.total);
    failures_ += failures;
    errors_ += errors;
    summary_.blank += grade.total ? 0 : 1;
    summary_.doubted += grade.doubts.empty() ? 0 : 1;
    summary_.grader_failed = summary_.grader_failed || grade.grader_failed;
  }

  Summary finish(const Class& all, const std::optional<Gradebook>& gradebook) {
    summary_.remarks = all.doubts;
    if (gradebook)
      write_file(draft_ / "gradebook.csv",
                 gradebook->filled(all, totals_, assignment_.max_total(), summary_.remarks));
    write_file(draft_ / "grades.csv", sheet_text(table_));
    const Json head = heading(all);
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
    Json values = overview_.values();
    values["run"] = head;
    values["needs_nobody"] = summary_.doubted == 0 && summary_.remarks.empty();
    write_file(draft_ / "index.html", Template(pages_ / "class.html").render(values));
    publish();
    return summary_;
  }

 private:
  [[nodiscard]] Json heading(const Class& all) const {
    Json json = {{"format", kGradesFormat},
                 {"workbook", provenance_.version},
                 {"title", assignment_.title},
                 {"device", provenance_.device},
                 {"seed", provenance_.conditions.seed},
                 {"sandbox", provenance_.conditions.sandboxed},
                 {"layout", name_of(all.site)},
                 {"exercises", Json::array()},
                 {"needs_a_human", summary_.remarks}};
    for (const Exercise* exercise : assignment_.exercises) {
      json["exercises"].push_back({{"id", exercise->id},
                                   {"max_score", assignment_.worth(*exercise)},
                                   {"checks_sha256", provenance_.fingerprints.at(exercise->id)}});
    }
    return json;
  }

  void enclose(std::ofstream& middle, const char* middle_name, const char* name,
               const std::string& start, const std::string& end) const {
    middle.close();
    std::ofstream file(draft_ / name, std::ios::binary);
    file << start << std::ifstream(draft_ / middle_name, std::ios::binary).rdbuf() << end
         << std::flush;
    if (!middle || !file)
      throw std::runtime_error(
          fmt::format("cannot write {}. Is the disk full?", to_text(draft_ / name)));
  }

  // grades.csv comes last, so that it is never newer than what explains it.
  void publish() {
    const fs::path folder = store_.folder().parent_path();
    for (const std::string name : {"answers", "feedback", "index.html", "results.json", "junit.xml",
                                   "gradebook.csv", "grades.csv"}) {
      const bool is_new = fs::exists(draft_ / name);
      if (name.ends_with(".csv")) {
        if (auto remark = keep_if_edited(folder / name, store_))
          summary_.remarks.push_back(*remark);
        if (is_new) std::ignore = store_.keep_file(read_file(draft_ / name));
      }
      if (!is_new || fs::is_directory(folder / name)) fs::remove_all(folder / name);
      if (is_new) fs::rename(draft_ / name, folder / name);
    }
    fs::remove_all(draft_);
  }

  const Assignment& assignment_;
  const Store& store_;
  const Provenance& provenance_;
  fs::path pages_;
  fs::path draft_;  // Nothing is put in its place until all is written.
  Template feedback_page_;
  Template suite_;
  Overview overview_;
  Sheet table_;
  std::ofstream records_;
  std::ofstream suites_;
  std::vector<std::optional<double>> totals_;
  std::size_t failures_ = 0;
  std::size_t errors_ = 0;
  Summary summary_;
};

}  // namespace

// Every table that we have written is in the store, under its hash.
std::optional<std::string> keep_if_edited(const fs::path& table, const Store& store) {
  if (!fs::exists(table) || fs::exists(store.file_with(sha256(read_file(table))))) return {};
  fs::path kept;
  for (int number = 1; kept.empty() || fs::exists(kept); ++number)
    kept = table.parent_path() / fmt::format("{}-edited-{}.csv", to_text(table.stem()), number);
  fs::rename(table, kept);
  return fmt::format("{} had been edited, and is kept as {}.", to_text(table.filename()),
                     to_text(kept.filename()));
}

Summary write_results(const Class& all, const Enrolment& enrolment, const Provenance& provenance,
                      const std::optional<Gradebook>& gradebook) {
  ResultsWriter writer(enrolment, provenance);
  for (const Student& student : all.students) writer.add(student);
  return writer.finish(all, gradebook);
}

}  // namespace workbook
