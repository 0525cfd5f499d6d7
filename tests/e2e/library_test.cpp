// An exercise whose library a student may lack.
#include "installed.hpp"

namespace workbook {
namespace {

class WithoutOpenCv : public Installed {
 protected:
  // The files of OpenCV's -dev packages are hidden from this one command, as if never installed.
  [[nodiscard]] Outcome without(const std::vector<std::string>& arguments) const {
    const Library& library = *the_course().find("opencv_umat")->library;
    const fs::path headers = library.installed_header().value().parent_path().parent_path();
    return with(arguments, {"bwrap", "--dev-bind", "/", "/", "--tmpfs", to_text(headers)});
  }

  [[nodiscard]] Outcome with(const std::vector<std::string>& arguments,
                             std::vector<std::string> command = {}) const {
    fs::create_directory(home());
    command.push_back(to_text(prefix() / "bin/workbook"));
    command.insert(command.end(), arguments.begin(), arguments.end());
    return run({.command = command,
                .folder = folder(),
                .environment = {{"HOME", to_text(home())},
                                {"XDG_CACHE_HOME", ""},
                                {"OPENCV_OPENCL_DEVICE", "disabled"}}});
  }

  [[nodiscard]] fs::path home() const { return folder() / "home"; }

  static std::string status_in(const Outcome& outcome) {
    const Json results = Json::parse(outcome.standard_output);
    for (const Json& exercise : results.at("exercises")) {
      if (exercise.at("id") == "opencv_umat") return exercise.at("status");
    }
    return "absent";
  }
};

TEST_F(WithoutOpenCv, SlowItsExerciseIsSkippedUntilItIsInstalled) {
  const std::string cure =
      "    sudo apt-get install --no-install-recommends libopencv-core-dev libopencv-imgproc-dev\n";
  EXPECT_EQ(status_in(without({"list", "--json"})), "skipped");
  EXPECT_EQ(status_in(with({"list", "--json"})), "not_started");

  const Exercise& exercise = *the_course().find("opencv_umat");
  save(exercise, exercise.solution());
  const Outcome skipped = without({"check", "opencv_umat"});
  EXPECT_EQ(skipped.code, 0);
  EXPECT_TRUE(has(skipped.output, "opencv_umat   skipped"));
  EXPECT_TRUE(has(skipped.output, cure));
  for (const char* command : {"run", "show", "debug"}) {
    const Outcome refused = without({command, "opencv_umat"});
    EXPECT_EQ(refused.code, 2) << command;
    EXPECT_TRUE(has(refused.output, cure));
  }

  const Outcome passed = with({"check", "opencv_umat", "--json"});
  EXPECT_EQ(status_in(passed), "passed") << passed.output;
  EXPECT_EQ(Json::parse(passed.standard_output).at("exercises").at(0).at("unchecked"),
            Json::array());
  EXPECT_FALSE(contains(passed.output, "WARN")) << passed.output;
  for (const fs::path& written : fs::recursive_directory_iterator(home())) {
    const std::string name = to_text(written.lexically_relative(home()));
    EXPECT_TRUE(name == ".cache" || name.starts_with(".cache/opencl-workbook")) << name;
  }
}

TEST_F(WithoutOpenCv, SlowASkippedSkeletonIsNotWhereTheStudentLeftOff) {
  EXPECT_TRUE(has(without({}).output, "brighten   not started"));
  const Exercise& first = the_course().exercises.front();
  save(first, first.solution());
  // As after an update that renews the skeleton.
  const Exercise& skipped = *the_course().find("opencv_umat");
  save(skipped, skipped.skeleton());
  EXPECT_TRUE(has(without({}).output, "count_platforms   not started"));
}

TEST_F(WithoutOpenCv, NothingElseNeedsIt) {
  EXPECT_EQ(without({"check", "max_pool", "launch_add", "--answers", "solutions"}).code, 0);
  EXPECT_FALSE(contains(read_file(prefix() / "lib/opencl-workbook/installation.toml"), "opencv"));
}

TEST(LibraryPackages, OnlyTheTestsInstallThem) {
  const auto packages_for = [](const std::string& command) {
    return run({.command = {"bash", "-ec",
                            "source cmake/packages.sh; echo ${student_packages[*]}; packages_for " +
                                command},
                .folder = installed().course})
        .output;
  };
  EXPECT_TRUE(has(packages_for("test"), "libopencv-core-dev libopencv-imgproc-dev"));
  EXPECT_FALSE(contains(packages_for("check opencv_umat"), "opencv"));
}

}  // namespace
}  // namespace workbook
