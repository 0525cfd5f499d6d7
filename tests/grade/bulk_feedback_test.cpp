// Feedback in the forms that Canvas and Moodle take back.
#include "stored_verdicts.hpp"
#include "teach/download/archive.hpp"

namespace workbook {
namespace {

class BulkFeedback : public Stored {
 protected:
  [[nodiscard]] Files unpacked(const std::string& zip) const {
    std::setlocale(LC_CTYPE, "C.UTF-8");
    write_file(folder() / "unpacked.zip", zip);
    Files files;
    visit_entries(folder() / "unpacked.zip", "", [&](const Entry& entry) {
      entry.read([&](std::string_view piece) {
        files[join(entry.path, "/")] += piece;
        return true;
      });
      return true;
    });
    return files;
  }
};

TEST_F(BulkFeedback, CanvasGetsItsOwnNamesWithFilesThatOpenUnderThem) {
  hand_in({{"ada_31_900_a report.pdf", "%PDF"},
           {"ada_31_901_max_pool.cl", "wrong"},
           {"müller_32_902_Lab.ZIP", zip_of({{"max_pool.cl", "right"}})}});
  EXPECT_TRUE(has(graded(), "feedback.zip, for Canvas's"));
  const Files files = unpacked(result("feedback.zip"));
  ASSERT_EQ(files.size(), 2U);
  EXPECT_TRUE(has(files.at("ada_31_901_max_pool.cl"), "Total: 0 of 10\n"));
  EXPECT_TRUE(has(files.at("ada_31_901_max_pool.cl"), "out[3] is 0\n"));
  EXPECT_EQ(unpacked(files.at("müller_32_902_Lab.ZIP")),
            (Files{{"feedback.html", result("feedback/müller-32.html")}}));
}

TEST_F(BulkFeedback, MoodleGetsPagesAndCommentsThatKeepTheInstructors) {
  hand_in({{"Ada Ng_71_assignsubmission_file/max_pool.cl", "wrong"},
           {"Bob Li_72_assignsubmission_file_max_pool.cl", "right"}});
  add_to_course("[[adjustments]]\nstudent = 'Bob Li'\nadd = -1\nreason = 'a[i] < <b>'");
  const std::string ada = fmt::format("[Workbook: max_pool: 0 of 10 ({}, at max_pool.cl:2).]",
                                      title_of(Finding{Kind::wrong_value}));
  const std::string bob =
      "[Workbook: max_pool: 10 of 10 (passed). Your instructor took off 1 point: a(i) &lt; "
      "&lt;b&gt;]";
  const std::string rows =
      "Participant 71,Ada Ng,x,,10,-,-,See me.\n"
      "Participant 72,Bob Li,y,,10,-,-,Good. [Workbook: old] Thanks.\n"
      "Participant 73,Cy Wu,z,,10,-,-,\n";
  for (const auto& [headings, column] : std::map<std::string, std::string>{
           {"Identifier,Full name,Status,Grade,Maximum Grade,Last modified (submission),Last "
            "modified (grade),",
            "Feedback comments"},
           {"ID,Vollständiger Name,Status,Bewertung,Bestwertung,Zuletzt geändert (Abgabe),Zuletzt "
            "geändert (Bewertung),",
            "Feedback als Kommentar"}}) {
    graded_with("--gradebook", fmt::format("{}{}\n{}", headings, column, rows));
    EXPECT_EQ(uploaded(column), (Lines{"See me. " + ada, "Good. " + bob + " Thanks.", ""}));
  }
  EXPECT_EQ(
      unpacked(result("feedback.zip")),
      (Files{
          {"Ada Ng_71_assignsubmission_file_feedback.html", result("feedback/Ada-Ng-71.html")},
          {"Bob Li_72_assignsubmission_file_feedback.html", result("feedback/Bob-Li-72.html")}}));
}

TEST_F(BulkFeedback, PlainFoldersHaveNoSiteToGoBackTo) {
  hand_in({{"ada/max_pool.cl", "right"}, {"bob/max_pool.cl", "wrong"}});
  graded();
  EXPECT_FALSE(fs::exists(folder() / "out/feedback.zip"));
}

}  // namespace
}  // namespace workbook
