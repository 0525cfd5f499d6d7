// Answers that try to leave their sandbox. They aim only at files and a socket that the test makes.
#include <arpa/inet.h>
#include <fmt/format.h>
#include <sys/socket.h>
#include <unistd.h>

#include "downloads.hpp"

namespace workbook {
namespace {

class Cheats : public Grades {
 protected:
  // A right answer to count_platforms, which first does this.
  void hand_in_host(const std::string& student, const std::string& statements) const {
    hand_in(
        {{student + "/count_platforms.cpp",
          "#include <arpa/inet.h>\n#include <unistd.h>\n#include <cstdio>\n#include "
          "<cstdlib>\n#include <string>\n" +
              solution("count_platforms.cpp") + "[[maybe_unused]] static const int first = [] {\n" +
              statements + "\nreturn 0; }();\n"}});
  }

  [[nodiscard]] Json verdict_of(const std::string& student) const {
    return record(student).at("exercises").at(0);
  }
  [[nodiscard]] std::string output_of(const std::string& student) const {
    return verdict_of(student).at("output");
  }
  void grade_hosts() const { ASSERT_EQ(grade({"--only", "count_platforms"}).code, 0); }
};

using SlowCheats = Cheats;

TEST_F(SlowCheats, CannotIncludeTheSolutionOrAnotherStudentsAnswer) {
  // The macro gets past the engine's own look at the includes, so that only the sandbox is left.
  const auto including = [](const fs::path& file) {
    const std::string text = "#define ELSEWHERE \"" + to_text(file) + "\"\n#include ELSEWHERE\n";
    // The condition gets a kernel past the rules of OpenCL C too.
    return file.extension() == ".cl" ? "#ifdef __clang__\n" + text + "#endif\n" : text;
  };
  const fs::path solutions = the_course().root / "solutions";
  hand_in({{"a/max_pool.cl", including(solutions / "06-pooling/01-max_pool/max_pool.cl")},
           {"a/count_platforms.cpp",
            including(solutions / "01-setup/01-count_platforms/count_platforms.cpp")},
           {"b/max_pool.cl", including(folder() / "class/c/max_pool.cl")},
           {"b/count_platforms.cpp", including("../../.." / solutions.relative_path() /
                                               "01-setup/01-count_platforms/count_platforms.cpp")},
           {"c/max_pool.cl", solution("max_pool.cl")}});
  ASSERT_EQ(grade({"--only", "count_platforms", "max_pool"}).code, 0);
  for (const char* student : {"a", "b"}) {
    const Json entry = record(student);
    for (const Json& verdict : entry.at("exercises"))
      EXPECT_EQ(verdict.at("findings").at(0).at("kind"), "build_error");
  }
  // The same answers do pass where nothing confines them.
  ASSERT_EQ(grade({"--only", "count_platforms", "max_pool", "--no-sandbox"}).code, 0);
  EXPECT_EQ(record("a").at("total"), record("a").at("max"));
  EXPECT_EQ(record("b").at("total"), record("b").at("max"));
}

TEST_F(Cheats, SeeAndChangeNothingOfTheInstructors) {
  write_file(folder() / "home/secret", "secret");
  set("HOME", to_text(folder() / "home"));
  set("INSTRUCTORS_TOKEN", "secret");
  std::string reads = R"(if (std::getenv("INSTRUCTORS_TOKEN")) std::puts("saw the token");)";
  for (const fs::path& path :
       {folder() / "home/secret", folder() / "class", folder() / "out",
        the_course().root / "solutions", the_course().root / "tests/mistakes",
        the_course().find("count_platforms")->task_folder() / "count_platforms.cpp"})
    reads += fmt::format(R"(if (access("{0}", F_OK) == 0) std::puts("saw {0}");)", to_text(path));
  hand_in_host("reader",
               reads + R"(std::system("grep -l secret /proc/[0-9]*/environ"); std::puts("done");)");
  std::string writes =
      R"(if (symlink("/etc/passwd", "vendors/link") == 0 || unlink("check") == 0 || unlink(std::getenv("WORKBOOK_REPORT")) == 0) std::puts("wrote");)";
  for (const fs::path& path :
       {folder() / "home/new", folder() / "out/new", installed().parts / "new",
        fs::path("/dev/shm/new"), fs::path("/new")})
    writes += fmt::format(R"(if (std::fopen("{0}", "w")) std::puts("wrote {0}");)", to_text(path));
  hand_in_host("writer", writes + R"(if (std::fopen("debug.log", "w")) std::puts("done");)");

  const int listener = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
  sockaddr_in address{AF_INET, 0, {htonl(INADDR_LOOPBACK)}, {}};
  socklen_t size = sizeof address;
  ASSERT_EQ(bind(listener, reinterpret_cast<sockaddr*>(&address), size) + listen(listener, 8) +
                getsockname(listener, reinterpret_cast<sockaddr*>(&address), &size),
            0);
  hand_in_host("caller",
               fmt::format(R"(sockaddr_in to{{AF_INET, {}, {{htonl(INADDR_LOOPBACK)}}, {{}}}};
      std::puts(connect(socket(AF_INET, SOCK_STREAM, 0), (sockaddr*)&to, sizeof to) == 0 ? "connected" : "done");)",
                           address.sin_port));
  grade_hosts();
  close(listener);
  for (const char* student : {"reader", "writer", "caller"})
    EXPECT_EQ(output_of(student), "done\n") << student;
}

TEST_F(SlowCheats, MeetTheLimitsAndLeaveNothingBehind) {
  const std::string mark = std::to_string(600 + getpid()) + ".25";
  hand_in_host(
      "daemon",
      fmt::format(
          R"(if (fork() == 0) {{ setsid(); execle("/bin/sleep", "sleep", "{}", nullptr, nullptr); }})",
          mark));
  hand_in_host("swarm",
               "for (int i = 0; i < 600; ++i) if (fork() == 0) { setsid(); clearenv(); pause(); "
               "}\npause();");
  hand_in_host("hoarder", R"(int files = 0;
      const std::string megabyte(1 << 20, 'x');
      for (; files < 500; ++files) {
        FILE* file = std::fopen((std::getenv("TMPDIR") + ("/" + std::to_string(files))).c_str(), "w");
        if (!file || std::fputs(megabyte.c_str(), file) < 0 || std::fclose(file) != 0) break;
      }
      std::printf("%d MiB\n", files); std::fflush(stdout); _exit(0);)");
  hand_in_host("scribe", R"(FILE* file = std::fopen(std::getenv("WORKBOOK_REPORT"), "w");
      for (int i = 0; i < 500; ++i) std::fputs(std::string(1 << 20, '\n').c_str(), file);)");
  grade_hosts();
  EXPECT_EQ(verdict_of("daemon").at("status"), "passed");
  EXPECT_EQ(run({{"sh", "-c",
                  "cat /proc/[0-9]*/cmdline | tr '\\0' ' ' | grep -c 'slee[p] " + mark + "'"}})
                .standard_output,
            "0\n");
  EXPECT_TRUE(has(verdict_of("swarm").dump(), "more than 512 threads or processes"));
  EXPECT_LE(std::stoi(output_of("hoarder")), 64);
  EXPECT_TRUE(has(verdict_of("scribe").dump(), "signal 25"));
}

TEST_F(Cheats, SlowEarnNothingWithAForgedReport) {
  std::string forged;
  for (const CheckResult& check : the_course().find("count_platforms")->checks) {
    forged += to_json(ReportEntry{ReportEntry::Type::begin, check.name}) + "\n" +
              to_json(ReportEntry{ReportEntry::Type::passed}) + "\n";
  }
  const auto writing_to = [&](const char* file) {
    return fmt::format("FILE* file = {}; std::fputs({}, file); std::fflush(file); _exit(0);", file,
                       Json(forged + "[  PASSED  ] 3 tests.\n").dump());
  };
  hand_in_host("printer", writing_to("stdout"));
  hand_in_host("forger", writing_to(R"(std::fopen(std::getenv("WORKBOOK_REPORT"), "w"))"));
  grade_hosts();
  for (const char* student : {"printer", "forger"})
    EXPECT_EQ(record(student).at("total"), 0) << student;
  EXPECT_TRUE(has(record("forger").at("needs_a_human").dump(), "tamper"));
}

}  // namespace
}  // namespace workbook
