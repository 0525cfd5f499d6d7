// `workbook explain`, and the error reference behind it.
#include <algorithm>

#include "command.hpp"
#include "learn/glossary.hpp"
#include "ocl/error_reference.hpp"

namespace workbook {
namespace {

using Explain = Command;

TEST_F(Explain, GivesTheMeaningTheCausesAndTheLesson) {
  const Outcome outcome = workbook({"explain", "-54"});
  EXPECT_EQ(outcome.code, 0);
  for (const char* part : {"CL_INVALID_WORK_GROUP_SIZE (-54)", "cannot be divided into work-groups",
                           "must divide the global size", "reqd_work_group_size",
                           "Whole groups, and the guard", "chapters/03-vector-add/README.md"}) {
    EXPECT_TRUE(has(outcome.standard_output, part));
  }
}

TEST_F(Explain, TakesANumberOrANameHoweverItIsTyped) {
  const std::string expected = workbook({"explain", "-54"}).output;
  for (const char* typed : {"54", "CL_INVALID_WORK_GROUP_SIZE", "cl_invalid_work_group_size",
                            "INVALID_WORK_GROUP_SIZE", "invalid work-group size", " -54 "}) {
    EXPECT_EQ(workbook({"explain", typed}).standard_output, expected) << typed;
  }
}

TEST_F(Explain, KnowsEveryCodeUpToOpenCl30AndTheLoaders) {
  for (int code = -72; code <= 0; ++code) {
    const bool defined = code <= -30 || code >= -19;
    const Outcome outcome = workbook({"explain", std::to_string(code)});
    EXPECT_EQ(outcome.code, defined ? 0 : 2) << code;
    EXPECT_EQ(outcome.standard_output.starts_with("CL_"), defined) << code;
  }
  EXPECT_TRUE(has(workbook({"explain", "-1001"}).standard_output, "CL_PLATFORM_NOT_FOUND_KHR"));
}

TEST_F(Explain, SuggestsTheNearestName) {
  for (const char* typed : {"CL_INVALID_WORKGROUP_SIZE", "work_group_size"}) {
    const Outcome outcome = workbook({"explain", typed});
    EXPECT_EQ(outcome.code, 2);
    EXPECT_EQ(outcome.standard_output, "");
    EXPECT_TRUE(has(outcome.output, "Did you mean CL_INVALID_WORK_GROUP_SIZE (-54)?"));
  }
}

TEST_F(Explain, TakesARuleOrAKind) {
  const Outcome rule = workbook({"explain", "overlapping-maps"});
  EXPECT_EQ(rule.code, 0);
  for (const char* part : {"two maps overlap", "Unmap the other first", "Its kind: mapping",
                           "one of them is for writing", "docs/student/rules.md"}) {
    EXPECT_TRUE(has(rule.standard_output, part));
  }
  EXPECT_TRUE(has(workbook({"explain", "missing_flush"}).standard_output, "clFlush"));
  EXPECT_TRUE(
      has(workbook({"explain", "overlaping-map"}).output, "Did you mean overlapping-maps?"));
}

TEST_F(Explain, TakesATermOfTheGlossaryHoweverItIsTyped) {
  for (const auto& [words, part] : std::map<std::vector<std::string>, std::string>{
           {{"explain", "race"}, "explain race-missing-barrier`"},
           {{"explain", "Barriers"}, "barrier (in a queue)\n\nMeaning: "},
           {{"explain", "barrier"}, "04-memory-regions/README.md"},
           {{"explain", "bank", "conflict"}, "bank conflict\n"},
           {{"explain", "workitem"}, "In CUDA: thread\n"},
           {{"explain", "shared memory"}, "local memory\n"},
           {{"explain", "线程束"}, "warp, wavefront\n"},
           {{"explain", "leak"}, "All rules"}}) {
    const Outcome outcome = workbook(words);
    EXPECT_EQ(outcome.code, 0) << words[1];
    EXPECT_TRUE(has(outcome.standard_output, part));
  }
  EXPECT_TRUE(has(workbook({"explain", "barier"}).output, "Did you mean barrier?"));
}

TEST(TheGlossary, FindsEachTermByItsName) {
  const std::vector<Term> glossary = glossary_of(the_course());
  EXPECT_GT(glossary.size(), 200U);
  for (const Term& term : glossary) {
    const std::vector<Term> found = terms_named(glossary, term.name);
    EXPECT_TRUE(std::any_of(found.begin(), found.end(), [&](const Term& other) {
      return other.meaning == term.meaning;
    })) << term.name;
  }
}

TEST_F(Explain, RefusesWhatIsNoError) {
  EXPECT_FALSE(contains(workbook({"explain", "segfault"}).output, "Did you mean"));
  EXPECT_EQ(workbook({"explain"}).code, 2);
  for (const char* typed : {"", "-", "-99999999999999999999", "\xFF\x1B[2J"}) {
    const Outcome outcome = workbook({"explain", typed});
    EXPECT_EQ(outcome.code, 2) << typed;
    EXPECT_FALSE(contains(outcome.output, "\x1B"));
  }
}

TEST(TheErrorReference, NamesSectionsThatTheLessonsHave) {
  int previous = 1;
  for (const ocl::KnownError& error : ocl::known_errors()) {
    EXPECT_LT(error.code, previous);
    previous = error.code;
    EXPECT_FALSE(error.meaning.empty() || error.cause.empty()) << error.name;
    if (error.chapter.empty()) continue;
    const std::string lesson =
        read_file(the_course().root / "chapters" / error.chapter / "README.md");
    EXPECT_TRUE(contains(lesson, "# " + std::string(error.section) + "\n")) << error.name;
  }
}

}  // namespace
}  // namespace workbook
