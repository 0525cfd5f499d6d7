// From a download to the class, without running any answer.
#include <fmt/format.h>

#include "downloads.hpp"
#include "teach/download/download.hpp"
#include "teach/gradebook/gradebook.hpp"
#include "teach/students/class_builder.hpp"

namespace workbook {
namespace {

class Intake : public Command {
 protected:
  Class read(const fs::path& path, const std::string& charset = "") {
    write_file(folder() / "course.toml", "exercises = ['max_pool', 'sobel']\n" + rules_);
    assignment_ = load_assignment(engine_.course(), folder() / "course.toml", {});
    Sheets sheets;
    if (!roster_.empty()) sheets.roster = parse_roster(roster_, "roster.csv");
    Source source = source_for(engine_.course(), assignment_, sheets.roster);
    source.path = path;
    source.charset = charset;
    return class_ = build_class(
               read_download(source, {"max_pool.cl", "sobel.cl"}, assignment_.zone, store_),
               {engine_, assignment_, sheets, store_,
                [](const DistinctAnswer& answer) { return key_for(answer, "", {}); }});
  }

  // For each student, the label and the text of each answer: "-" for none, "?" for a blank.
  [[nodiscard]] Lines found() const {
    Lines lines;
    for (const Student& student : class_.students) {
      std::string& line = lines.emplace_back(student.label + ":");
      for (const Work& work : student.work) {
        line += " " + (work.undecided ? "?"
                       : work.key.empty()
                           ? "-"
                           : read_file(store_.file_with(work.files.begin()->second.hash)));
      }
    }
    return lines;
  }

  Lines in_zip(const std::vector<Packed>& entries) {
    write_file(folder() / "download.zip", zip_of(entries));
    read(folder() / "download.zip");
    return found();
  }

  // It must make no difference whether a download is unpacked, or has a folder around it.
  Lines taken_from(std::vector<Packed> entries) {
    fs::remove_all(folder() / "download");
    write_folder(folder() / "download", entries);
    read(folder() / "download");
    Lines unpacked = found();
    EXPECT_EQ(in_zip(entries), unpacked);
    for (Packed& entry : entries) entry.path.insert(0, "lab 4/export/");
    entries.insert(entries.end(), {{"__MACOSX/lab 4/._export", "x"}, {"lab 4/.DS_Store", "x"}});
    EXPECT_EQ(in_zip(entries), unpacked);
    return unpacked;
  }

  [[nodiscard]] const Student& student(const std::string& start) const {
    for (const Student& one : class_.students) {
      if (one.label.starts_with(start)) return one;
    }
    throw std::logic_error("there is no " + start);
  }

  [[nodiscard]] std::string reviews_of(const std::string& start) const {
    Lines texts;
    for (const Review& review : student(start).reviews) texts.push_back(review.whole_text());
    for (const Work& work : student(start).work) {
      for (const auto& review : {work.undecided, work.unless_passed})
        if (review) texts.push_back(review->whole_text());
    }
    return join(texts, "\n");
  }

  std::string refusal(const std::vector<Packed>& entries) {
    try {
      return join(in_zip(entries), "\n");
    } catch (const std::runtime_error& error) {
      return error.what();
    }
  }

  Engine engine_{installed()};
  Store store_{folder() / "out"};
  std::string rules_;
  std::string roster_;
  Assignment assignment_;
  Class class_;
};

using SlowIntake = Intake;

TEST_F(Intake, TheWarmUpIsGradedOnlyWhereItIsNamed) {
  const Course& course = the_course();
  const auto has_it = [&](const fs::path& file, const std::vector<std::string>& only) {
    const std::vector<const Exercise*> graded = load_assignment(course, file, only).exercises;
    return std::count(graded.begin(), graded.end(), course.find("brighten")) == 1;
  };
  write_file(folder() / "all.toml", "title = 'All'\n");
  write_file(folder() / "named.toml", "exercises = [0, 1]\n");
  EXPECT_FALSE(has_it("", {}));
  EXPECT_FALSE(has_it(folder() / "all.toml", {}));
  EXPECT_TRUE(has_it(folder() / "named.toml", {}));
  EXPECT_TRUE(has_it("", {"brighten"}));
}

TEST_F(Intake, ReadsCanvas) {
  EXPECT_EQ(taken_from({{"okaforada_48213_9917702_max_pool.cl", "a"},
                        {"okaforada_48213_9917703_Sobel (1).cl", "b"},
                        {"okaforada_50001_9917704_max_pool.cl", "c"},
                        {"müllerjonas_LATE_48377_9918840_max_pool-2.cl", "d"},
                        {"LATE_anon_Qx7Lm_9918901_sobel.cl", "e"},
                        {"group_1_48400_9918902_sobel.cl", "f"},
                        {"王芳_48500_9918903_lab-2.tar.gz",
                         archive_of("a.tar.gz", {{"./lab/max_pool.cl", "g"}})},
                        {"silvarui_48600_text.html", "<p>sorry"}}),
            (Lines{"anon_Qx7Lm: - e", "group_1 (48400): - f", "müllerjonas (48377): d -",
                   "okaforada (48213): a b", "okaforada (50001): c -", "silvarui (48600): - -",
                   "王芳 (48500): g -"}));
  EXPECT_TRUE(student("anon").lateness.late && student("müller").lateness.late);
  EXPECT_FALSE(student("okafor").lateness.late);
  EXPECT_TRUE(has(reviews_of("silva"), "text.html"));
}

TEST_F(Intake, NumbersInANameSplitNoStudentAndMergeNoClass) {
  EXPECT_EQ(taken_from({{"ada_LATE_48213_9917702_01_notes.txt", "x"},
                        {"ada_LATE_48213_9917703_20270113_max_pool.cl", "x"},
                        {"ada_LATE_48213_9917704_sobel.cl", "a"},
                        {"bob_17_230_4_max_pool.cl", "x"},
                        {"bob_17_231_sobel.cl", "b"},
                        {"group_1_48400_9918902_sobel.cl", "c"},
                        {"group_1_48400_9918903_lab.zip", zip_of({{"max_pool.cl", "d"}})}}),
            (Lines{"ada (48213): x a", "bob (17): x b", "group_1 (48400): d c"}));
  EXPECT_EQ(taken_from({{"lab_4_20270113_ada.zip", zip_of({{"sobel.cl", "a"}})},
                        {"lab_4_20270114_bob.zip", zip_of({{"sobel.cl", "b"}})}}),
            (Lines{"lab_4_20270113_ada: - a", "lab_4_20270114_bob: - b"}));
}

TEST_F(Intake, ALooseAnswerBesideTheStudentsIsNobodys) {
  EXPECT_EQ(
      taken_from(
          {{"ada/sobel.cl", "a"}, {"bob.zip", zip_of({{"sobel.cl", "b"}})}, {"max_pool.cl", "x"}}),
      (Lines{"ada: - a", "bob: - b"}));
  EXPECT_TRUE(has(class_.reviews.at(0).text, "max_pool.cl"));
}

TEST_F(Intake, AnIdThatAgreesByChanceGivesNobodyAnothersWork) {
  roster_ = "Name,ID number\nAda Okafor,5\nBob Stone,17\nSukarno,6\n";
  EXPECT_EQ(in_zip({{"Ada Okafor_17_assignsubmission_file/sobel.cl", "a"},
                    {". Sukarno_18_assignsubmission_file/sobel.cl", "s"}}),
            (Lines{"Ada Okafor (17): - a", "Bob Stone (17): - -", "Sukarno (18): - s"}));
  roster_ = "Name,Username\nKim Lee,klee\nSam Lee,lee\n";
  EXPECT_EQ(in_zip({{"Kim_Lee/sobel.cl", "k"}}), (Lines{"Kim_Lee: - k", "Sam Lee (lee): - -"}));
  roster_ = "Name,ID,Section\nAda Okafor,S0042,B\n";
  EXPECT_EQ(in_zip({{"okaforada_48213_9917702_sobel.cl", "a"}}), Lines{"Ada Okafor (48213): - a"});
}

TEST_F(Intake, TheRosterLeadsFromAClonesNameToItsRowInTheGradebook) {
  roster_ = "GitHub username,Student ID\naokafor,S0042\n";
  in_zip({{"lab-4-aokafor/sobel.cl", "a"}});
  const std::string book = "Student,ID,SIS User ID,Section,Lab 4 (1)\n\"Okafor, Ada\",7,S0042,B,";
  const Roster sheet = parse_roster(book + "\n", "g.csv");
  assignment_.out_of = assignment_.max_total();
  std::vector<Review> reviews;
  EXPECT_EQ(Gradebook(sheet, "", assignment_).filled(class_, {3}, {""}, "", reviews), book + "3\n");
}

TEST_F(Intake, ReadsMoodleInEachOfItsForms) {
  EXPECT_EQ(taken_from({{"Ada Okafor_70412_assignsubmission_file/max_pool.cl", "a"},
                        {"Ada Okafor_70412_assignsubmission_onlinetext/onlinetext.html", "hello"},
                        {"Ada Okafor_70413_assignsubmission_file_max_pool.cl", "b"},
                        {"Mu\xCC\x88ller_70414_assignsubmission_file_/sobel.cl", "c"},
                        {"Default group_assignsubmission_file/lab.zip",
                         zip_of({{"lab\\sobel.cl", "d"}})}}),
            (Lines{"Ada Okafor (70412): a -", "Ada Okafor (70413): b -", "Default group: - d",
                   "Müller (70414): - c"}));
}

TEST_F(Intake, ReadsBlackboardAndTakesTheLatestAttemptThatCounts) {
  rules_ = kTenPercentADay;
  EXPECT_EQ(taken_from({{"Lab_4_a_okafor_attempt_2027-02-03-21-07-44_max_pool.cl", "first"},
                        {"Lab_4_a_okafor_attempt_2027-02-03-21-07-44_sobel.cl", "dropped"},
                        {"Lab_4_a_okafor_attempt_2027-02-04-00-15-00_max_pool.cl", "second"},
                        {"Lab_4_a_okafor_attempt_2027-02-04-00-15-00.txt",
                         "Name: Ada Okafor (a_okafor)\r\n"},
                        {"Lab_4_20270113_attempt_2027-02-04-00-14-00_sobel.cl", "in grace"},
                        {"Lab_4_20270113_attempt_2027-02-09-10-00-00_sobel.cl", "too late"}}),
            (Lines{"20270113: - in grace", "Ada Okafor (a_okafor): second -"}));
  EXPECT_EQ(student("Ada").lateness.percent, 10);
  EXPECT_TRUE(has(reviews_of("Ada"), "Only an earlier attempt has sobel.cl"));
  EXPECT_FALSE(student("2027").lateness.late);
  EXPECT_TRUE(has(reviews_of("2027"), "too late"));
}

TEST_F(Intake, ReadsBlackboardInAnyLanguage) {
  rules_ = kTenPercentADay;
  EXPECT_EQ(taken_from({{"Lab 4_ada_poging_2027-02-04-10-00-00_sobel.cl", "a"},
                        {"Lab 4_ada_poging_2027-02-04-10-00-00.txt", "Naam: Ada Okafor (ada)\n"},
                        {"Lab 4_bob_poging_2027-02-03-10-00-00_sobel.cl", "b"}}),
            (Lines{"Ada Okafor (ada): - a", "bob: - b"}));
  EXPECT_EQ(student("Ada").lateness.days, 1);
  EXPECT_EQ(in_zip({{"lab_okafor_ada_2027-02-04-10-00-00_x/sobel.cl", "a"},
                    {"lab_okafor_bob_2027-02-04-10-00-00_x/sobel.cl", "b"}})
                .size(),
            2U);
}

TEST_F(Intake, TakesANearNameOnlyWhereOneFileHasIt) {
  EXPECT_EQ(taken_from({{"ada/Ada_MaxPool_final.cl", "a"},
                        {"ada/sobel.txt", "b"},
                        {"bob/sobel_v1.cl", "one"},
                        {"bob/sobel_v2.cl", "two"},
                        {"cy/lab4.cl", "c"},
                        {"dee/w/tests/checks/sobel_given.cl", "ours"},
                        {"dee/w/max_pool.cl.backup-1", "old"},
                        {"dee/w/main.cpp", "host"},
                        {"dee/w/conv2d_tiled_final.cl", "another exercise's"}}),
            (Lines{"ada: a b", "bob: - ?", "cy: ? ?", "dee: - -"}));
  EXPECT_TRUE(has(reviews_of("bob"), R"("bob"."sobel.cl" = "sobel_v1.cl"  # or "sobel_v2.cl")"));
}

TEST_F(Intake, ReadsGradescope) {
  rules_ =
      std::string(kTenPercentADay) + "[extensions]\n'rui@example.edu' = 2027-02-06T12:00:00Z\n";
  const std::string metadata = R"(---
submission_1:
  :submitters:
  - :name: Ada Okafor
    :sid: '0042'
    :email: ada@example.edu
  - :name: "Jonas M\u00FCller"
    :sid:
    :email: jonas@example.edu
  :created_at: &1 2027-02-05 21:07:44.120000000 Z
  :results:
    tests: [{name: x, ":created_at": 2030-01-01 00:00:00 Z}]
submission_2:
  :submitters:
  - :name: Rui Silva
    :email: rui@example.edu
  :created_at: *1
submission_3:
  :submitters:
  - :name: Empty Handed
)";
  EXPECT_EQ(taken_from({{"submission_1/max_pool.cl", "a"},
                        {"submission_2/x/sobel.cl", "b"},
                        {"submission_4/sobel.cl", "c"},
                        {"submission_metadata.yml", metadata}}),
            (Lines{"Ada Okafor (0042) & Jonas Müller (jonas@example.edu): a -", "Empty Handed: - -",
                   "Rui Silva (rui@example.edu): - b", "submission_4: - c"}));
  EXPECT_EQ(student("Ada").lateness.days, 2);
  EXPECT_EQ(student("Ada").lateness.percent, 20);
  EXPECT_FALSE(student("Rui").lateness.late);
  EXPECT_TRUE(has(refusal({{"submission_1/a", ""}, {"submission_metadata.yml", "a: [\nb: }"}}),
                  "submission_metadata.yml"));
}

TEST_F(Intake, ReadsAFolderOrAnArchivePerStudent) {
  EXPECT_EQ(taken_from({{"ada/w/chapters/06-pooling/01-max_pool/max_pool.cl", "mine"},
                        {"ada/w/chapters/06-pooling/01-max_pool/max_pool (1).cl", "a copy"},
                        {"ada/w/build/max_pool.cl", "built"},
                        {"ada/w/.git/sobel.cl", "hidden"},
                        {"ada/w/solutions/07-convolution/02-sobel/sobel.cl", "ours"},
                        {"ada/solutions.zip", zip_of({{"Solutions copy/sobel.cl", "ours"}})},
                        {"bob.7z",
                         archive_of("a.7z", {{"solutions.zip", zip_of({{"__MACOSX/sobel.cl", "x"},
                                                                       {"sobel.cl.txt", "b"}})}})},
                        {"smith_2024_01_lab/essay.pdf", "x"},
                        {"notes.txt", "x"}}),
            (Lines{"ada: mine -", "bob: - b", "smith_2024_01_lab: - -"}));
  EXPECT_TRUE(has(reviews_of("ada"), "never credited"));
  EXPECT_TRUE(has(reviews_of("smith"), "essay.pdf"));
  EXPECT_TRUE(has(class_.reviews.at(0).text, "notes.txt"));
}

TEST_F(Intake, TellsAnOnlyStudentFromAWrapper) {
  EXPECT_EQ(in_zip({{"ada/max_pool.cl", "a"}, {"ada/build/x", ""}, {"ada/docs/x", ""}}),
            Lines{"ada: a -"});
  EXPECT_EQ(in_zip({{"ada/lab/chapters/06-pooling/max_pool.cl", "a"}, {"ada/lab/tools/x", ""}}),
            Lines{"ada: a -"});
  EXPECT_EQ(in_zip({{"ada/06-pooling/max_pool.cl", "a"}, {"ada/07-convolution/sobel.cl", "b"}}),
            Lines{"ada: a b"});
  EXPECT_EQ(in_zip({{"max_pool.cl", "a"}, {"more/sobel.cl", "b"}}), Lines{"download: a b"});
}

TEST_F(Intake, NeverChoosesBetweenTwoFilesAndGradesLikeAnswersOnce) {
  EXPECT_EQ(taken_from({{"ada/max_pool.cl", "old"},
                        {"ada/max_pool-2.cl", "new"},
                        {"ada/sobel.cl", "s"},
                        {"bob/sobel.cl", "s"},
                        {"bob/x/Sobel.cl", "s"}}),
            (Lines{"ada: ? s", "bob: - s"}));
  EXPECT_TRUE(has(reviews_of("ada"), "max_pool-2.cl and max_pool.cl"));
  EXPECT_EQ(class_.answers.size(), 1U);
}

TEST_F(Intake, SaysWhenTheSkeletonCountsInsteadOfAnAnswer) {
  const std::string skeleton = the_course().find("sobel")->skeleton().at("sobel.cl");
  EXPECT_EQ(in_zip({{"ada/chapters/sobel.cl", skeleton}, {"ada/sobel.cl", "mine"}}),
            Lines{"ada: - -"});
  EXPECT_TRUE(has(reviews_of("ada"), "chapters/sobel.cl is untouched"));
}

// Overwrites the start of the first file's data, which follows its name and its extra fields.
std::string with_damaged_data(std::string zip) {
  return zip.replace(30 + zip.at(26) + zip.at(28), 6, 6, '\xFF');
}

TEST_F(Intake, ADamagedArchiveLeavesBlanksAndStopsNobodyElse) {
  const std::string whole = zip_of({{"sobel.cl", std::string(5000, 'x')}});
  EXPECT_EQ(taken_from({{"ada/lab.zip", whole.substr(0, whole.size() / 2)},
                        {"ada/max_pool.cl", "a"},
                        {"bob.zip", with_damaged_data(whole)},
                        {"cy/lab.rar", "no archive"},
                        {"dee/sobel.cl", "d"}}),
            (Lines{"ada: a ?", "bob: ? ?", "cy: ? ?", "dee: - d"}));
  EXPECT_TRUE(has(reviews_of("ada"), "lab.zip cannot be read: it is incomplete"));
}

TEST_F(Intake, NoDamageToAZipsDirectoryMakesAnAnswerCountAsMissing) {
  const std::string whole = zip_of({{"max_pool.cl", "a"}, {"sobel.cl", "b"}});
  // The fixed fields of each entry, and all of the record that ends the directory.
  for (const auto& [start, size] : {std::pair{whole.find("PK\1\2"), 46},
                                    {whole.rfind("PK\1\2"), 46},
                                    {whole.rfind("PK\5\6"), 22}}) {
    for (std::size_t at = start; at < start + size; ++at) {
      std::string damaged = whole;
      damaged[at] = static_cast<char>(~damaged[at]);
      write_folder(folder() / "download", {{"ada/lab.zip", damaged}, {"bob/sobel.cl", "b"}});
      read(folder() / "download");
      EXPECT_FALSE(contains(found().at(0), "-")) << found().at(0) << " for byte " << at - start;
    }
  }
}

TEST_F(Intake, ADamagedEntryOfTheDownloadCostsOnlyItsOwner) {
  const std::string download =
      with_damaged_data(zip_of({{"ada/sobel.cl", std::string(5000, 'x')}, {"bob/sobel.cl", "b"}}));
  write_file(folder() / "damaged.zip", download);
  read(folder() / "damaged.zip");
  EXPECT_EQ(found(), (Lines{"ada: ? ?", "bob: - b"}));
  write_file(folder() / "damaged.zip", download.substr(0, download.size() - 30));
  EXPECT_THROW(read(folder() / "damaged.zip"), UsageError);
}

TEST_F(Intake, FollowsNoLinkAndNoNameOutOfItsFolder) {
  const std::string secret = to_text(folder() / "secret");
  write_file(secret, "secret");
  EXPECT_EQ(
      taken_from(
          {{"ada/max_pool.cl", "", secret},
           {"bob.tar", archive_of("a.tar", {{"sobel.cl", "", secret}, {"../../max_pool.cl", "x"}})},
           {"cy.zip", zip_of({{to_text(folder() / "sobel.cl"), "c"}})}}),
      (Lines{"ada: ? ?", "bob: ? ?", "cy: - c"}));
  EXPECT_TRUE(has(reviews_of("ada"), "is a link"));
  EXPECT_TRUE(has(reviews_of("bob"), "outside its folder"));
  EXPECT_FALSE(fs::exists(folder() / "sobel.cl"));
}

TEST_F(SlowIntake, RefusesASubmissionPastItsLimits) {
  const auto nested = [](int depth) {
    std::string zip = zip_of({{"sobel.cl", "deep"}});
    while (--depth > 0) zip = zip_of({{"in.zip", zip}});
    return zip;
  };
  // Its entry and its directory claim 3 GiB.
  std::string bomb = zip_of({{"big", "x"}});
  for (const std::size_t at : {bomb.find("PK\3\4") + 22, bomb.find("PK\1\2") + 24})
    bomb.replace(at, 4, std::string("\0\0\0\xC0", 4));
  std::vector<Packed> many(100'001);
  std::vector<Packed> answers(501);
  for (std::size_t i = 0; i < many.size(); ++i) many[i].path = fmt::format("d/{}", i);
  for (std::size_t i = 0; i < answers.size(); ++i) answers[i].path = fmt::format("{}/sobel.cl", i);
  EXPECT_EQ(in_zip({{"a.zip", nested(3)},
                    {"b.zip", nested(4)},
                    {"c.zip", bomb},
                    {"d.tgz", archive_of("a.tgz", many)},
                    {"e.zip", zip_of(answers)},
                    {"f/sobel.cl", std::string(3 << 20, 'x')}}),
            (Lines{"a: - deep", "b: ? ?", "c: ? ?", "d: ? ?", "e: ? ?", "f: - -"}));
  EXPECT_TRUE(has(reviews_of("b"), "more than 3 deep"));
  EXPECT_TRUE(has(reviews_of("c"), "more than 2 GiB"));
  EXPECT_TRUE(has(reviews_of("d"), "more than 100000 entries"));
  EXPECT_TRUE(has(reviews_of("e"), "more than 500 answer files"));
  EXPECT_TRUE(has(reviews_of("f"), "1024 KiB"));
}

TEST_F(Intake, KeepsNamesApartThatAreNotUtf8) {
  std::string download = zip_of({{"AA/sobel.cl", "a"}, {"BB/sobel.cl", "b"}});
  for (const auto& [ascii, gbk] : {std::pair{"AA/", "\xCD\xF5"}, std::pair{"BB/", "\xC0\xEE"}}) {
    while (contains(download, ascii)) download.replace(download.find(ascii), 2, gbk);
  }
  write_file(folder() / "gbk.zip", download);
  read(folder() / "gbk.zip");
  EXPECT_EQ(found(), (Lines{"\\xC0\\xEE: - b", "\\xCD\\xF5: - a"}));
  read(folder() / "gbk.zip", "GBK");
  EXPECT_EQ(found(), (Lines{"李: - b", "王: - a"}));
}

TEST_F(Intake, TheRosterShowsWhoHandedInNothingAndNeverGuessesBetweenNamesakes) {
  roster_ =
      "Name,Username\n\"Okafor, Ada\",aok\nRui Silva,rs1\nRui Silva,rs2\nJonas Müller,j-m\nLina "
      "Haddad,lh\n";
  EXPECT_EQ(
      in_zip(
          {{"Ada Okafor/sobel.cl", "a"}, {"Rui Silva/sobel.cl", "b"}, {"lab-4-j-m/sobel.cl", "c"}}),
      (Lines{"Ada Okafor: - a", "lab-4-j-m: - c", "Lina Haddad (lh): - -", "Rui Silva: - b",
             "Rui Silva (rs1): ? ?", "Rui Silva (rs2): ? ?"}));
  EXPECT_EQ(reviews_of("Lina"), "Nothing was handed in.");
}

TEST_F(Intake, ALateMarkWithoutATimeIsUndecidedUntilTheTimeIsGiven) {
  const std::vector<Packed> download{{"ada_LATE_1_11_sobel.cl", "a"},
                                     {"ada_LATE_2_12_sobel.cl", "b"},
                                     {"bob_LATE_3_13_sobel.cl", "c"},
                                     {"cy_LATE_4_14_sobel.cl", "d"}};
  rules_ =
      std::string(kTenPercentADay) +
      "[extensions]\n2 = 2027-02-09T00:00:00Z\n[handed_in]\nBob = 2027-02-06T23:59:00-05:00\n4 = "
      "2027-02-06T23:59:01-05:00\nnobody = 2027-01-01T00:00:00Z\n";
  in_zip(download);
  std::vector<double> percents;
  percents.reserve(class_.students.size());
  for (const Student& one : class_.students) percents.push_back(one.lateness.percent);
  EXPECT_EQ(percents, (std::vector<double>{0, 0, 30, 100}));
  for (const char* label : {"ada (1)", "ada (2)"})
    EXPECT_TRUE(has(student(label).lateness.undecided, "does not say by how much"));
  EXPECT_TRUE(has(class_.reviews.at(0).text, "course.toml:12: \"nobody\""));
  rules_ += "ada = 2027-01-01T00:00:00Z\n";
  EXPECT_TRUE(has(refusal(download), "course.toml:13: \"ada\" could be ada (1) or ada (2)"));
}

TEST_F(Intake, AMistakeInTheCourseFileIsReportedWithItsLine) {
  for (const auto& [text, says] : std::vector<std::pair<std::string, std::string>>{
           {"dedline = 1", ":2: `dedline` means nothing"},
           {"format = 2", ":2: this workbook reads only"},
           {"seed = -1", ":2: seed is a number from 0"},
           {"seed = '7'", ":2: seed is a whole number"},
           {"\ndeadline = 2027-02-03", ":3: write a time with its zone"},
           {"deadline = 2027-02-03T23:59:00", ":2: write a time with its zone"},
           {"[weights]\nmax_pool = 1\nsaxpy = 2",
            ":4: \"saxpy\" is not the id of an exercise that is graded"},
           {"[weights]\nsobel = nan", ":3: a weight is a number"},
           {"[late]\npercent_per_day = 10", ":2: [late] needs a `deadline`"},
           {"[late]\npercent_per_day = 110", ":3: percent_per_day is a number from 0 to 100"},
           {"[prices]\nwrong_value = 10", ":3: `wrong_value` can have no price"},
           {"[prices]\nleak = 101", ":3: a price is a number from 0 to 100"},
           {"out_of = 0", ":2: out_of must be more than 0"},
           {"late.applied_by = 'canvas'", ":2: applied_by is"},
           {"[owners]\nteam = 'ada'", ":3: write a list of students"},
           {"[files]\nada.sobel.cl = 'x'", ":3: \"sobel\" is not the name of an answer file"},
           {"[[adjustments]]\nstudent = 'a'\nadd = 1", ":2: `reason` must be given"},
           {"[[adjustments]]\nstudent = 'a'\nreason = 'b'", ":2: an adjustment has either"},
           {"title = “Lab”", ":2: "}}) {
    rules_ = text;
    EXPECT_TRUE(has(refusal({}), "course.toml" + says));
  }
}

}  // namespace
}  // namespace workbook
