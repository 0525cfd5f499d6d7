#include "command.hpp"

namespace workbook {
namespace {

using Contract = Command;

TEST_F(Contract, HasHelpAndAVersion) {
  EXPECT_TRUE(workbook({"--version"}).standard_output.starts_with("workbook 0."));
  const Outcome help = workbook({"check", "--help"});
  EXPECT_EQ(help.code, 0);
  EXPECT_TRUE(has(help.standard_output, "--answers"));
}

TEST_F(Contract, AWrongCallExitsWith2AndSaysWhy) {
  const std::vector<std::pair<std::vector<std::string>, std::string>> calls = {
      {{"check", "maxpol"}, "Did you mean max_pool?"},
      {{"check", "99"}, "no chapter"},
      {{"check", "gone/max_pool.cl"}, "no file gone/max_pool.cl"},
      {{"check", "--answers", "gone"}, "no folder gone"},
      {{"check", "--seed", "many"}, "--seed"},
      {{"chek"}, "chek"}};
  for (const auto& [arguments, says] : calls) {
    const Outcome outcome = workbook(arguments);
    EXPECT_EQ(outcome.code, 2) << says;
    EXPECT_EQ(outcome.standard_output, "");
    EXPECT_TRUE(has(outcome.output, says));
  }
}

TEST_F(Contract, JsonHasTheAgreedKeys) {
  write_file(folder() / "max_pool.cl", solution("max_pool.cl", "y >= height", "y > height"));
  const Json json =
      Json::parse(workbook({"check", "max_pool.cl", "--seed", "11", "--json"}).standard_output);
  EXPECT_EQ(json.at("format"), 1);
  EXPECT_EQ(json.at("seed"), 11);
  EXPECT_NE(json.at("device"), "");
  const Json& verdict = json.at("exercises").at(0);
  EXPECT_EQ(verdict.at("chapter"), "06-pooling");
  EXPECT_GT(verdict.at("points"), 0);
  EXPECT_LT(verdict.at("points"), verdict.at("max_points"));
  EXPECT_EQ(verdict.at("unchecked"), Json::array());
  EXPECT_GT(verdict.at("findings").at(0).at("line"), 0);
  EXPECT_TRUE(has(verdict.at("findings").at(0).at("input"), "seed 11"));
}

TEST_F(Contract, ASkeletonOrNoFileIsNotStarted) {
  const std::string skeleton = the_course().find("max_pool")->skeleton().at("max_pool.cl");
  const Json verdict = verdict_on("max_pool.cl", "\xEF\xBB\xBF" + skeleton + "\r\n");
  EXPECT_EQ(verdict.at("status"), "not_started");
  EXPECT_EQ(verdict.at("points"), 0);
  const Outcome all = workbook({"check", "--answers", ".", "--json"});
  EXPECT_EQ(all.code, 1);
  const Json exercises = Json::parse(all.standard_output).at("exercises");
  EXPECT_EQ(exercises.size(), the_course().exercises.size());
  for (const Json& exercise : exercises) EXPECT_EQ(exercise.at("status"), "not_started");
}

TEST_F(Contract, ADeviceIsChosenByPartOfItsName) {
  write_file(folder() / "max_pool.cl", solution("max_pool.cl"));
  const std::string name = test_machine(installed(), {}, MachineTest::finds_device);
  EXPECT_EQ(workbook({"check", "max_pool.cl", "--device", name.substr(1, 4)}).code, 0);
  const Outcome unknown = workbook({"check", "max_pool.cl", "--device", "no such thing"});
  EXPECT_EQ(unknown.code, 2);
  EXPECT_TRUE(has(unknown.output, name));
}

TEST_F(Contract, NoDriverIsAnErrorWithItsCure) {
  fs::create_directory(folder() / "empty");
  set("OCL_ICD_VENDORS", to_text(folder() / "empty"));
  for (const char* file : {"max_pool.cl", "launch_add.cpp"}) {
    const Json verdict = verdict_on(file, solution(file));
    EXPECT_EQ(verdict.at("status"), "error");
    EXPECT_TRUE(has(verdict.at("findings").at(0).at("message"), "OCL_ICD_VENDORS"));
  }
}

TEST_F(Contract, ADriverThatCannotBuildIsAnErrorNotAFailure) {
  set("POCL_EXTRA_BUILD_FLAGS", "-Dget_global_id=!");
  const Json verdict = verdict_on("max_pool.cl", solution("max_pool.cl"));
  EXPECT_EQ(verdict.at("status"), "error");
  EXPECT_TRUE(has(verdict.at("findings").at(0).at("message"), "known to be right"));
}

TEST_F(Contract, SlowWithoutClangAVerdictIsAnErrorThatDoctorExplains) {
  set("WORKBOOK_CLANG", to_text(folder() / "no-clang"));
  const Json verdict = verdict_on("max_pool.cl", solution("max_pool.cl"));
  EXPECT_EQ(verdict.at("status"), "error");
  EXPECT_TRUE(has(verdict.at("findings").at(0).at("message"), "no-clang"));
  const Outcome doctor = workbook({"doctor"});
  EXPECT_EQ(doctor.code, 1);
  EXPECT_TRUE(has(doctor.output, "a known race is not found"));
}

TEST_F(Contract, AKernelThatCannotBeTracedIsAnErrorThatNamesTheConstruct) {
  const Json verdict = verdict_on(
      "max_pool.cl", solution("max_pool.cl", "  const int corner",
                              "#ifdef __clang__\n  __asm__(\"\");\n#endif\n  const int corner"));
  EXPECT_EQ(verdict.at("status"), "error");
  EXPECT_TRUE(has(verdict.at("findings").at(0).at("message"), "inline assembly (max_pool.cl:"));
}

TEST_F(Contract, AFaultOfTheOptimiserCostsNoPass) {
  const std::string kernel =
      solution("max_pool.cl", "  const int corner",
               "#if defined(POCL_DEVICE_ADDRESS_BITS) && defined(__OPTIMIZE__)\n  "
               "return;\n#endif\n  const int corner");
  write_file(folder() / "max_pool.cl", kernel);
  const Outcome chosen = workbook({"check", "max_pool.cl", "--device", "PoCL", "--json"});
  EXPECT_EQ(chosen.code, 0);
  EXPECT_TRUE(has(chosen.standard_output, "-cl-opt-disable"));
}

TEST_F(Contract, SlowAChosenDeviceRunsTheKernelAsItIsWrittenAndTheDetectorsStillCount) {
  const std::vector<std::string> check = {"check", "max_pool.cl", "--device", "PoCL", "--json"};
  write_file(folder() / "max_pool.cl",
             solution("max_pool.cl", "  const int corner",
                      "#ifdef POCL_DEVICE_ADDRESS_BITS\n  return;\n#endif\n  const int corner"));
  EXPECT_TRUE(has(workbook(check).standard_output, "wrong_value"));
  write_file(folder() / "max_pool.cl", solution("max_pool.cl", "  const int corner",
                                                "  float unused = in[-1];\n  const int corner"));
  EXPECT_TRUE(has(workbook(check).standard_output, "out_of_bounds"));
}

}  // namespace
}  // namespace workbook
