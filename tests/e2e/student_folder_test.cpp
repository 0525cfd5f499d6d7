// `workbook init`, and the work in such a folder.
#include <future>

#include "installed.hpp"
#include "os/pseudo_terminal.hpp"

namespace workbook {
namespace {

class StudentFolder : public Installed {
 protected:
  void SetUp() override {
    install();
    ASSERT_EQ(start({"init", "Zoë"}).code, 0);
  }

  [[nodiscard]] fs::path home(const std::string& student = "Zoë") const {
    return folder() / to_path(student);
  }

  [[nodiscard]] fs::path hers(const std::string& file) const {
    return home() / own(file).lexically_relative(course());
  }

  [[nodiscard]] Outcome in(const fs::path& place, std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), to_text(prefix() / "bin/workbook"));
    return run({.command = arguments,
                .folder = place,
                .environment = {{"XDG_CACHE_HOME", to_text(place / ".cache")}}});
  }

  // As a newer package would.
  void change_skeleton_of(const std::string& file) const {
    const fs::path solution =
        course() / "solutions" / own(file).lexically_relative(course() / "chapters");
    write_file(solution, "// newer\n" + read_file(solution));
  }

  [[nodiscard]] std::map<fs::path, fs::file_time_type> all_installed() const {
    std::map<fs::path, fs::file_time_type> times;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(prefix()))
      times[entry.path()] = entry.last_write_time();
    return times;
  }
};

TEST_F(StudentFolder, OutsideOneTheCommandSaysHowToMakeIt) {
  EXPECT_TRUE(has(start({}).output, "workbook init"));
  EXPECT_EQ(start({"reset", "max_pool"}).code, 2);
  write_file(folder() / "taken/notes", "");
  EXPECT_EQ(start({"init", "taken"}).code, 2);
}

TEST_F(StudentFolder, SlowIsFoundFromAnywhereInside) {
  EXPECT_TRUE(has(in(home(), {}).output, "Lesson  chapters/00-first-kernel/README.md"));
  write_file(hers("max_pool.cl"), solution("max_pool.cl"));
  EXPECT_EQ(in(hers("square.cpp").parent_path(), {"check", "max_pool"}).code, 0);
  EXPECT_EQ(in(home(), {"reset", "max_pool"}).code, 0);
  EXPECT_EQ(read_file(to_text(hers("max_pool.cl")) + ".backup-1"), solution("max_pool.cl"));
  EXPECT_TRUE(has(in(home(), {"example", "id_table", "8", "4"}).output, "local"));

  const std::string first = the_course().exercises.front().files.front();
  os::PseudoTerminal loop({"env", "-C", to_text(home()), to_text(prefix() / "bin/workbook")},
                          {{"XDG_CACHE_HOME", to_text(home() / ".cache")}, {"NO_COLOR", "1"}});
  ASSERT_TRUE(loop.await("checked each time"));
  write_file(hers(first), solution(first));
  EXPECT_TRUE(loop.await("Passed!"));
}

TEST_F(StudentFolder, SlowTwoWorkAtOnceAndNeitherWritesToTheInstallation) {
  const auto before = all_installed();
  ASSERT_EQ(start({"init", "Li"}).code, 0);
  write_file(hers("launch_add.cpp"), solution("launch_add.cpp"));
  auto other = std::async([&] { return in(home("Li"), {"check", "launch_add"}); });
  EXPECT_EQ(in(home(), {"check", "launch_add"}).code, 0);
  EXPECT_TRUE(has(other.get().output, "not started"));
  EXPECT_TRUE(has(in(home(), {"pack", "launch_add"}).output, "answers.zip"));
  EXPECT_TRUE(all_installed() == before);
}

TEST_F(StudentFolder, ANewerWorkbookRenewsOnlyWhatIsUntouched) {
  write_file(hers("max_pool.cl"), "my answer");
  write_file(home() / "docs/student/glossary.md", "my notes");
  fs::remove(hers("square.cpp"));
  for (const char* file : {"max_pool.cl", "average_pool.cl"}) change_skeleton_of(file);
  for (const char* page : {"docs/student/glossary.md", "docs/maintainer/speed.md", "docs/new.md"})
    write_file(course() / page, "newer");

  EXPECT_TRUE(has(in(home(), {"hint", "square"}).output, "3 files renewed"));
  EXPECT_EQ(read_file(hers("max_pool.cl")), "my answer");
  EXPECT_EQ(read_file(home() / "docs/student/glossary.md"), "my notes");
  EXPECT_TRUE(read_file(hers("average_pool.cl")).starts_with("// newer"));
  EXPECT_EQ(read_file(home() / "docs/new.md"), "newer");
  EXPECT_FALSE(contains(in(home(), {"hint", "square"}).output, "renewed"));

  EXPECT_FALSE(fs::exists(hers("square.cpp")));
  EXPECT_TRUE(has(start({"init", "Zoë"}).output, "1 file written"));
  EXPECT_TRUE(fs::exists(hers("square.cpp")));
  EXPECT_EQ(read_file(hers("max_pool.cl")), "my answer");
}

TEST_F(StudentFolder, AnAnswerStillCountsWhenItsExerciseGetsANewNumber) {
  write_file(hers("max_pool.cl"), solution("max_pool.cl"));
  for (const char* part : {"chapters", "solutions"}) {
    const fs::path chapter = course() / part / "06-pooling";
    fs::rename(chapter / "01-max_pool", chapter / "09-max_pool");
  }
  EXPECT_EQ(in(home(), {"check", "max_pool"}).code, 0);
  EXPECT_TRUE(fs::exists(home() / "chapters/06-pooling/09-max_pool/README.md"));
  EXPECT_FALSE(fs::exists(home() / "chapters/06-pooling/01-max_pool/README.md"));
}

TEST_F(StudentFolder, ADamagedMarkIsWrittenAnewAndANewerOneIsRefused) {
  const fs::path answer = home() / "chapters/06-pooling/01-max_pool/max_pool.cl";
  write_file(answer, " ");
  for (const char* text : {"", "format = 1\n[given]\n'../x' = '0-00000000'\n", "["}) {
    write_file(home() / "workbook-folder.toml", text);
    const Outcome outcome = in(home(), {"list"});
    EXPECT_EQ(outcome.code, 0);
    EXPECT_TRUE(has(outcome.output, "workbook-folder.toml:"));
    EXPECT_EQ(read_file(answer), " ");
  }
  EXPECT_FALSE(contains(in(home(), {"list"}).output, "damaged"));
  write_file(home() / "workbook-folder.toml", "format = 2\n");
  const Outcome outcome = in(home(), {"list"});
  EXPECT_EQ(outcome.code, 2);
  EXPECT_TRUE(has(outcome.output, "A newer workbook"));
}

TEST_F(StudentFolder, InstallingAgainKeepsAnAnswerInsideTheInstallation) {
  write_file(own("max_pool.cl"), "my answer");
  install_into(prefix());
  EXPECT_EQ(read_file(own("max_pool.cl")), "my answer");
}

TEST_F(StudentFolder, SlowWindowsLineEndsInTheCourseChangeNothing) {
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(course())) {
    if (!std::set<fs::path>{".md", ".toml", ".cl", ".cpp", ".hpp"}.contains(
            entry.path().extension()))
      continue;
    const std::string text = read_file(entry.path());
    std::string with_crlf;
    for (const std::string_view line : lines_of(text)) with_crlf += fmt::format("{}\r\n", line);
    write_file(entry.path(), with_crlf);
  }
  const Outcome task = in(home(), {});
  EXPECT_TRUE(has(task.output, "not started"));
  EXPECT_FALSE(contains(task.output, "Hint"));
  EXPECT_FALSE(contains(task.output + in(home(), {"hint"}).output, "\r"));
  EXPECT_EQ(in(home(), {"check", "max_pool", "square", "--answers", "solutions"}).code, 0);
}

}  // namespace
}  // namespace workbook
