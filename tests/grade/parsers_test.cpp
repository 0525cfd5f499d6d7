// Names, times and CSV files.
#include <fmt/format.h>

#include <sstream>

#include "../unit/random_text.hpp"
#include "downloads.hpp"
#include "teach/download/entry_name.hpp"
#include "teach/download/gradescope_export.hpp"
#include "teach/download/near_name.hpp"
#include "teach/gradebook/gradebook.hpp"
#include "teach/text/numbers.hpp"

namespace workbook {
namespace {

TEST(EntryNames, ComeBackFromTheNamesThatSitesMake) {
  RandomText random;
  for (int round = 0; round < RandomText::kRounds; ++round) {
    const std::string name = "a" + random.of({"b", "ü", "王", "x_y", "7z"});
    const std::string id = std::to_string(random.below(1'000'000));
    const std::string file = random.of({"lab", "_", "12", " (1)", "-2", "LATE"}) + ".cl";
    const bool late = random.below(2) == 0;
    const EntryName canvas =
        read_entry_name(Site::canvas,
                        fmt::format("{}{}_{}_991_{}", name, late ? "_LATE" : "", id, file))
            .value();
    const EntryName moodle =
        read_entry_name(Site::moodle, fmt::format("{}_{}_assignsubmission_file_{}", name, id, file))
            .value();
    for (const EntryName& label : {canvas, moodle})
      ASSERT_EQ(std::tie(label.name, label.id, label.file), std::tie(name, id, file));
    ASSERT_EQ(canvas.late, late);
    ASSERT_EQ(read_entry_name(Site::blackboard,
                              fmt::format("{}_attempt_2027-02-03-21-07-44_{}", name, file))
                  .value()
                  .file,
              file);
  }
}

TEST(EntryNames, NeverInventText) {
  RandomText random;
  for (int round = 0; round < RandomText::kRounds; ++round) {
    const std::string name =
        random.of({"_", "1", "anon", "LATE", "text.html", "_attempt_", "2027-02-03-21-07-44",
                   "_assignsubmission_", "submission_", "a"});
    for (const Site site : {Site::canvas, Site::moodle, Site::blackboard, Site::gradescope}) {
      const EntryName label = read_entry_name(site, name).value_or(EntryName{});
      ASSERT_TRUE(name.ends_with(label.file) && name.starts_with(label.name) &&
                  contains(name, label.id))
          << name;
    }
  }
}

TEST(Times, AreReadInEachSitesSpelling) {
  for (const char* text : {"2027-02-04 02:07:44.120000000 Z", "2027-02-03T21:07:44-05:00",
                           "2027-02-04 07:37:44 +0530", "2027-02-04-03-07-44"})
    EXPECT_EQ(time_text(parse_time(text, std::chrono::hours(1)).value()), "2027-02-04T02:07:44Z")
        << text;
  for (const char* text :
       {"", "2027-02-30 10:00:00", "2027-02-03", "2027-02-03 10:00:00 EST", "2027-02-03 -1:00:00"})
    EXPECT_FALSE(parse_time(text)) << text;
  RandomText random;
  for (int round = 0; round < RandomText::kRounds; ++round) {
    const Time time(std::chrono::seconds(random.below(4'000'000'000)));
    ASSERT_EQ(parse_time(time_text(time)), time);
  }
}

TEST(Times, AreReadAsPeopleAndMoodleWriteThem) {
  for (const char* text :
       {"Wednesday, 3 February 2027, 9:07 PM", "Wednesday, February 3, 2027, 9:07\u202FPM",
        "Feb 3, 2027 at 9:07pm", "Mittwoch, 3. Februar 2027, 21:07",
        "mercredi 3 février 2027, 21:07", "miércoles, 3 de febrero de 2027, 21:07",
        "среда, 3 февраля 2027, 21:07", "2027年02月3日 星期三 下午9:07", "3.2.2027 21:07",
        "2027/02/03 21:07", "2027-02-03 21:07", "2027-02-03T20:07Z", "2027-02-03 12:07 PM -0800"})
    EXPECT_EQ(parse_written_time(text, Zone(60)), parse_time("2027-02-03 20:07:00")) << text;
  // The word is November in Polish, and October in Croatian.
  EXPECT_EQ(parse_written_time("środa, 3 listopada 2027, 12:00 AM", {}),
            parse_time("2027-11-03 00:00:00"));
  for (const char* text : {"-", "2/3/2027 21:07", "13/2/27 21:07", "3 February 2027",
                           "3 listopada 2027, 10:00", "2027-02-03 21:07 EST", "30.2.2027 10:00"})
    EXPECT_FALSE(parse_written_time(text, {})) << text;
}

TEST(Times, ComeBackFromEachOfOurOwnSpellings) {
  RandomText random;
  for (int round = 0; round < RandomText::kRounds; ++round) {
    const Time time(std::chrono::seconds(random.below(4'000'000'000)));
    const Zone zone(15 * (static_cast<int>(random.below(96)) - 48));
    ASSERT_EQ(parse_written_time(time_text(time, zone), {}), time);
    std::string words = time_in_words(time, zone);
    std::erase_if(words, [](char c) { return c == '(' || c == ')'; });
    ASSERT_EQ(parse_written_time(words, {}), time) << words;
    const std::string noise = random.of(
        {"2027", "3", "99999999999", ":", "07", "/", ".", " ", "pm", "May", "+", "-", "\xFF"});
    if (const auto read = parse_written_time(noise, zone)) {
      ASSERT_EQ(parse_time(time_text(*read)), read) << noise;
    }
  }
}

TEST(Numbers, AreReadOrCalledAmbiguous) {
  RandomText random;
  for (int round = 0; round < RandomText::kRounds; ++round) {
    const std::size_t thousands = 1 + random.below(999);
    const std::size_t rest = random.below(1000);
    const std::size_t cents = random.below(100);
    const std::string marks = random.below(2) == 0 ? ",." : ".,";
    const std::string whole = fmt::format("{}{}{:03}", thousands, marks[0], rest);
    ASSERT_TRUE(parse_number(whole).value().ambiguous) << whole;
    const WrittenNumber number =
        parse_number(fmt::format("{}{}{:02}", whole, marks[1], cents)).value();
    ASSERT_EQ(std::tuple(std::llround(100 * number.value), number.decimal_mark, number.ambiguous),
              std::tuple(static_cast<long long>(100'000 * thousands + 100 * rest + cents), marks[1],
                         false));
    const std::string noise = random.of({"1", "000", ",", ".", " ", "-", "e", "9999999999"});
    ASSERT_GE(parse_number(noise).value_or(WrittenNumber{}).value, 0) << noise;
  }
  EXPECT_FALSE(parse_number("0,500").value().ambiguous);
  EXPECT_EQ(parse_number("1\u00A0000").value().value, 1000);
  EXPECT_FALSE(parse_number("1,00,0"));
}

TEST(NearNames, LeadToTheLongestAnswerThatTheyHold) {
  const std::set<std::string> answers{"scan.cl", "scan_full.cl", "scan_full.cpp", "launch.cpp"};
  RandomText random;
  for (int round = 0; round < RandomText::kRounds; ++round) {
    const std::vector<std::string> pieces{"_", "v2", " ", "王", "(1)", "Final"};
    const std::string before = random.of(pieces, 3);
    const std::string stem = before + "Scan-Full" + random.of(pieces, 3);
    ASSERT_EQ(nearest_answer(stem + ".cl", answers), "scan_full.cl");
    ASSERT_EQ(nearest_answer(stem + ".cc.txt", answers), "scan_full.cpp");
    ASSERT_EQ(nearest_answer(stem + ".c", answers), "");
    ASSERT_EQ(nearest_answer(before + "launch.cl", answers), "");
  }
}

TEST(CleanText, IsAlwaysUtf8AndStaysAsItIs) {
  RandomText random;
  for (int round = 0; round < RandomText::kRounds; ++round) {
    const std::string text = clean_text(random.of(
        {"a", "\xE7", "\x8E\x8B", "\x1B", "\n", "\xCC\x88", "\xEF\xBF\xBF", std::string(1, '\0')}));
    ASSERT_TRUE(is_utf8(text) && !contains(text, "\x1B") && !contains(text, "\xEF\xBF\xBF"));
    ASSERT_EQ(clean_text(text), text);
  }
}

TEST(Metadata, IsReadOrRefusedWhateverItHolds) {
  RandomText random;
  int read = 0;
  for (int round = 0; round < RandomText::kRounds; ++round) {
    std::istringstream text(
        random.of({"s:\n", "  :submitters:\n", "  - :name: a\n", "    :sid: [1]\n",
                   "  :created_at: {}\n", "- x\n", "[", "? ", "&1 ", "*1\n"}));
    try {
      read += read_gradescope_metadata(text).empty() ? 0 : 1;
    } catch (const std::runtime_error& error) {
      ASSERT_TRUE(has(error.what(), "line"));
    }
  }
  EXPECT_GT(read, 0);
}

TEST(Sheets, ComeBackAsTheyWereWritten) {
  RandomText random;
  for (int round = 0; round < RandomText::kRounds; ++round) {
    Sheet sheet{std::vector(1 + random.below(3), Row(2 + random.below(3))), ",;\t"[random.below(3)],
                random.below(2) == 0};
    for (Row& row : sheet.rows) {
      for (std::string& cell : row)
        cell = random.of({"a", "1", " ", ",", ";", "\t", "\"", "\n", "王"}, 4);
    }
    const Sheet again = parse_sheet(sheet_text(sheet), sheet.delimiter);
    ASSERT_EQ(again.rows, sheet.rows);
    ASSERT_EQ(sheet_text(again), sheet_text(sheet));
  }
}

TEST(Sheets, NoTextBecomesAFormula) {
  for (const std::string text : {"=1+1", "+1", "-1", "@SUM(A1)", " =1", "\tx", "＝1"})
    EXPECT_EQ(as_text_cell(text), "'" + text);
  EXPECT_EQ(as_text_cell("O'Neill-Smith"), "O'Neill-Smith");
}

std::string people_in(const std::string& text) {
  try {
    Lines lines;
    for (const RosterEntry& student : parse_roster(text, "r.csv").students)
      lines.push_back(student.person.name + "=" + join(student.person.ids, ","));
    return join(lines, "; ");
  } catch (const std::runtime_error& error) {
    return error.what();
  }
}

TEST(Rosters, AreReadAsSpreadsheetsSaveThem) {
  for (const char* text : {"name,id\nAda Okafor,007\n王芳,8\n",
                           "\xEF\xBB\xBFsep=;\r\nClass list, spring;\r\n\r\nStudent ID;Full "
                           "Name\r\n007; Ada Okafor \r\n;\r\n8;王芳",
                           "Last name\tFirst name\tID number\t\nOkafor\tAda\t007\n王芳\t\t8\n"})
    EXPECT_EQ(people_in(text), "Ada Okafor=007; 王芳=8");
  EXPECT_EQ(people_in("id,name\n7.0,Ada\n---\n"), "Ada=7");
  EXPECT_EQ(people_in("Name\nOkafor, Ada\n"), "Okafor, Ada=");
}

TEST(Rosters, AreReadOrRefusedWhateverTheyHold) {
  RandomText random;
  int read = 0;
  for (int round = 0; round < RandomText::kRounds / 4; ++round) {
    const std::string text =
        random.of({"Identifier,", "Student,ID,Section,", "Name,", "Grade,", "x (y),"}, 3) + "\n" +
        random.of(
            {"Participant 7,", "Ada,", "1,", "Total,", ",", "\n", "\"", "2 days 1 hour late,"});
    try {
      const Roster roster = parse_roster(text, "r.csv");
      const SheetTimes times(roster, Time{}, {});
      for (const auto& [person, row] : roster.students) {
        ASSERT_FALSE(label_of(person).empty()) << text;
        ASSERT_GE(times.in_row(row).time.value_or(Time{}), Time{});
      }
      ++read;
    } catch (const std::runtime_error& error) {
      ASSERT_TRUE(has(error.what(), "r.csv: "));
    }
  }
  EXPECT_GT(read, 0);
}

TEST(Rosters, AreRefusedWithTheCause) {
  EXPECT_TRUE(has(people_in("name,id\nM\xFCller,1\n"), "r.csv: line 2 is not UTF-8"));
  EXPECT_TRUE(has(people_in("name,id\nOkafor, Ada,1\n"), "row 2 has more cells"));
  EXPECT_TRUE(has(people_in("name,id\n\"Okafor,1\nb,2\n"), "never closed"));
  EXPECT_TRUE(has(people_in("name,id\na,1\nb,1\n"), "rows 2 and 3 both have the id 1"));
  EXPECT_TRUE(has(people_in("a,b\n1,2\n"), "no column has a heading"));
  EXPECT_TRUE(has(people_in(""), "empty"));
}

// Ada has 7.5 of 10, Rui a blank, and Sam, with the id 3, full marks.
std::string filled(const std::string& text, Site site, const std::string& column = "",
                   const std::string& title = "") {
  Class all{site};
  for (const Person& person : {Person{"Ada Okafor", {"1"}, site}, Person{"Rui Silva", {"2"}, site},
                               Person{"Sam", {"3"}, site}})
    all.students.push_back({.label = person.name, .people = {person}});
  const Exercise exercise{.checks = {{"Works", 10}}};
  Assignment assignment{.title = title, .exercises = {&exercise}};
  if (!contains(text, "00")) assignment.out_of = 10;
  const Roster sheet = parse_roster(text, "g.csv");
  std::vector<Review> reviews;
  std::string result = Gradebook(sheet, column, assignment)
                           .filled(all, {7.5, std::nullopt, 10}, {"", "", ""}, "", reviews);
  for (const Review& review : reviews) result += review.text;
  return result;
}

TEST(Gradebooks, CanvasGetsOneColumnScaledToItsPoints) {
  const auto book = [](const char* ada) {
    return fmt::format(
        "\xEF\xBB\xBFStudent,ID,Section,Lab 4 (30918),Lab 40 (5),Current Score\r\n,,,Manual "
        "Posting,,\r\n    Points Possible,,,20.00,5.00,(read only)\r\n"
        "\"Okafor, Ada\",1,B,{},3,\r\n\"Silva, Rui\",2,B,4,,\r\nSam,3,B,EX,,\r\n\"Okafor, "
        "Ada\",9,B,,,\r\n",
        ada);
  };
  const std::string upload =
      "\xEF\xBB\xBFStudent,ID,Section,Lab 4 (30918)\r\n,,,Manual Posting\r\n    Points "
      "Possible,,,20.00\r\n\"Okafor, Ada\",1,B,15\r\n\"Silva, "
      "Rui\",2,B,4\r\nSam,3,B,EX\r\n\"Okafor, "
      "Ada\",9,B,\r\n";
  EXPECT_EQ(filled(book(""), Site::canvas, "lab 4"), upload);
  EXPECT_EQ(filled(book("1"), Site::canvas, "", "Lab 4"), upload);
  EXPECT_THROW(filled(book(""), Site::canvas), UsageError);
  EXPECT_THROW(filled(book(""), Site::canvas, "Lab"), UsageError);
}

TEST(Gradebooks, AnotherAssignmentsGradesAreNotOverwritten) {
  const std::string book = "Student,ID,Section,Lab 3 (30917)\n\"Okafor, Ada\",1,B,";
  EXPECT_THROW(filled(book + "4\n", Site::canvas, "", "Lab 4"), UsageError);
  EXPECT_TRUE(has(filled(book + "\n", Site::canvas, "", "Lab 4"), "1,B,7.5"));
}

TEST(Gradebooks, MoodlesWorksheetKeepsItsLanguageAndItsDecimalMark) {
  const auto book = [](const char* ada) {
    return fmt::format(
        "ID;Vollständiger Name;Bewertung;Bestwertung;Zuletzt geändert\nTeilnehmer/in1;Ada "
        "Okafor;{};15,00;-\nTeilnehmer/in2;Rui Silva;;15,00;-\nTeilnehmer/in4;Sam;;15,00;-\n",
        ada);
  };
  EXPECT_EQ(
      filled(book(""), Site::moodle, "Bewertung"),
      book("11,25") +
          "gradebook.csv lacks the totals of these, who have no row of their own in it: Sam.");
  EXPECT_TRUE(has(filled("Identifier,Full name,Grade,Maximum Grade\nParticipant 3,=Sam,,100.00\n",
                         Site::moodle),
                  "Participant 3,'=Sam,100,100.00\n"));
}

TEST(Gradebooks, MoodlesOwnExportIsMatchedByName) {
  EXPECT_TRUE(has(filled("First name,Last name,Email address,Assignment: Lab 4 (Real),Course total "
                         "(Real)\nAda,Okafor,a@example.edu,-,-\n",
                         Site::moodle),
                  "a@example.edu,7.5,-\n"));
}

}  // namespace
}  // namespace workbook
