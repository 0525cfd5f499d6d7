#include <gtest/gtest.h>

#include "random_text.hpp"
#include "verdict/report.hpp"
#include "verdict/verdict.hpp"

namespace workbook {
namespace {

TEST(Json, AReportEntryIsOneLineThatIsReadWholeOrNotAtAll) {
  RandomText random;
  for (int round = 0; round < 200; ++round) {
    const std::string text = random.of({"\"", "\\", "\n", "}", "×", "\t", "a"});
    const std::string line = to_json(ReportEntry{
        ReportEntry::Type::finding, text, {Kind::leak, text, "a.cl", 3, text, {1, ~0ULL}}});
    EXPECT_EQ(line.find('\n'), std::string::npos);
    const ReportEntry entry = entry_from_json(line).value();
    EXPECT_EQ(entry.finding.message, text);
    EXPECT_EQ(to_json(entry), line);
    EXPECT_FALSE(entry_from_json(line.substr(0, random.below(line.size()))));
  }
}

TEST(Json, ResultsSurviveBytesThatAreNotUtf8) {
  const Verdict verdict{"a",
                        "01-b",
                        Status::failed,
                        {{"One", 2, true, true}, {"Two", 3, false}},
                        {{Kind::crash, "x\xFFy"}},
                        {"races"}};
  const Verdict back =
      results_from_json(to_json(Results{"cpu", 9, {verdict}})).value().verdicts.at(0);
  EXPECT_EQ(back.status, Status::failed);
  EXPECT_EQ(back.points(), 2);
  EXPECT_EQ(back.max_points(), 5);
  EXPECT_EQ(back.findings.at(0).message, "x\xEF\xBF\xBDy");
}

TEST(Json, AnotherFormatIsNotRead) {
  EXPECT_TRUE(results_from_json(R"({"format": 1, "device": "", "seed": 1, "exercises": []})"));
  EXPECT_FALSE(results_from_json(R"({"format": 2, "device": "", "seed": 1, "exercises": []})"));
}

}  // namespace
}  // namespace workbook
