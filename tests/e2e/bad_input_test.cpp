#include <fmt/format.h>

#include "command.hpp"

namespace workbook {
namespace {

constexpr const char* kKernel = "max_pool.cl";
constexpr const char* kHost = "launch_add.cpp";

// The solution, with one more statement at the start of its function.
std::string kernel_with(const std::string& statement) {
  return solution(kKernel, "  const int x", statement + "\n  const int x");
}

std::string host_with(const std::string& statement) {
  return "#include <unistd.h>\n#include <cstdio>\n#include <cstdlib>\n" +
         solution(kHost, "  const size_t bytes", statement + "\n  const size_t bytes");
}

using BadInput = Command;

TEST_F(BadInput, ASyntaxErrorShowsTheStudentsLine) {
  for (const auto& [file, text] : {std::pair{kKernel, kernel_with("int oops = ;")},
                                   std::pair{kHost, host_with("int oops = ;")}}) {
    EXPECT_EQ(expect_finding(file, text, "build_error", "expected").at("line"),
              line_with(text, "oops"));
  }
}

TEST_F(BadInput, WhatOnlySomeDriversRejectPassesWithANote) {
  const Json verdict = verdict_on(kKernel, kernel_with("const float unused = 0.5;"));
  EXPECT_EQ(verdict.at("status"), "passed");
  EXPECT_TRUE(has(verdict.at("notes").dump(), "0.5 is a double"));
}

TEST_F(BadInput, ARenamedKernelOrFunction) {
  expect_finding(kKernel, solution(kKernel, "void max_pool", "void pool"), "wrong_signature",
                 "no kernel named max_pool, only pool");
  expect_finding(kHost, solution(kHost, "> launch_add(", "> launch("), "wrong_signature",
                 "launch_add");
}

TEST_F(BadInput, WrongParameters) {
  expect_finding(kKernel, solution(kKernel, "int height", "int height, int depth"),
                 "wrong_signature", "5 parameters");
  expect_finding(kKernel, solution(kKernel, "int height", "float height"), "wrong_signature",
                 "`float height`");
}

TEST_F(BadInput, AnEmptyFileOrOneOf50Megabytes) {
  for (const char* file : {kKernel, kHost}) {
    expect_finding(file, "", "bad_file", "empty");
    expect_finding(file, solution(file) + std::string(50 << 20, ' '), "bad_file", "1024");
  }
  expect_finding(kKernel, "// nothing yet\n", "wrong_signature", "no kernel");
}

TEST_F(BadInput, SlowACrashShowsItsLine) {
  for (const char* statement :
       {"*static_cast<volatile int*>(nullptr) = 1; // here",
        "if (a[a.size()] > 0) return {}; // here", "std::abort(); // here"}) {
    const std::string text = host_with(statement);
    EXPECT_EQ(expect_finding(kHost, text, "crash").at("line"), line_with(text, "// here"))
        << statement;
  }
  expect_finding(kKernel, kernel_with("out[1L << 36] = 1;"), "out_of_bounds");
}

TEST_F(BadInput, SlowACrashInOneCheckLeavesTheOthersTheirPoints) {
  const Json verdict = verdict_on(kHost, host_with("if (a.size() == 4) std::abort();"));
  EXPECT_GT(verdict.at("points"), 0);
  EXPECT_LT(verdict.at("points"), verdict.at("max_points"));
}

TEST_F(BadInput, AnExceptionIsQuoted) {
  expect_finding(kHost, host_with("throw std::logic_error(\"not yet\");"), "exception", "not yet");
}

TEST_F(BadInput, AnEndlessLoopInAKernelShowsItsLine) {
  const std::string text = kernel_with("for (volatile int i = 0; i < 9; i += 0) {}");
  EXPECT_EQ(expect_finding(kKernel, text, "timeout").at("line"), line_with(text, "volatile"));
}

TEST_F(BadInput, SlowAFloodOfOutputOrOfMemory) {
  expect_finding(kHost,
                 host_with("for (const std::string line(9999, 'x');;) std::puts(line.c_str());"),
                 "output_limit");
  expect_finding(kHost, host_with("for (;;) new std::string(1 << 24, 'x');"), "memory_limit");
}

// A driver starts its linker like this.
TEST_F(BadInput, SlowAChildProcessCountsOnlyWithTheMemoryThatItFills) {
  const auto with_children = [](const char* work) {
    return host_with(fmt::format(R"(static bool first = true;
      if (first) {{
        first = false;
        std::string large(300 << 20, 'x');
        for (int i = 0; i < 3; ++i) if (fork() == 0) {{ {} sleep(2); _exit(0); }}
        sleep(2);
      }})",
                                 work));
  };
  EXPECT_EQ(verdict_on(kHost, with_children("")).at("status"), "passed");
  expect_finding(kHost, with_children("large.assign(large.size(), 'y');"), "memory_limit");
}

TEST_F(BadInput, SlowLeavingTheProgramEarnsNothing) {
  for (const std::string& text : {host_with("std::puts(\"[  PASSED  ] 3 tests.\"); std::exit(0);"),
                                  host_with("") + "const int early = (std::exit(0), 0);\n"}) {
    expect_finding(kHost, text, "early_exit");
  }
}

using SavedFiles = Command;

TEST_F(SavedFiles, PassAsEditorsReallySaveThem) {
  for (const char* file : {kKernel, kHost}) {
    const std::string clean = solution(file);
    std::string text =
        "\xEF\xBB\xBF// \xD6\xD0\xCE\xC4 in GBK, caf\xE9 in Latin-1, and \xEF\xBC\x9B";
    for (const std::string_view line : lines_of(clean)) text += fmt::format("\r\n{}", line);
    EXPECT_EQ(verdict_on(file, text).at("status"), "passed") << file;
  }
  EXPECT_EQ(verdict_on(kHost, solution(kHost) + "int main() {}\n").at("status"), "passed");
}

TEST_F(SavedFiles, ThatACompilerMisreadsAreNamedWithTheirLine) {
  for (const auto& [statement, says] :
       {std::pair{"int odd = 0\xEF\xBC\x9B", "full-width semicolon"},
        std::pair{"int\xC2\xA0odd = 0;", "no-break space"},
        std::pair{"// odd \xA5\x5C", "backslash"}}) {
    for (const auto& [file, text] :
         {std::pair{kKernel, kernel_with(statement)}, std::pair{kHost, host_with(statement)}}) {
      EXPECT_EQ(expect_finding(file, text, "encoding", says).at("line"),
                line_with(text, statement));
    }
  }
  std::string wide = "\xFF\xFE";
  for (const char byte : solution(kKernel)) wide += {byte, '\0'};
  expect_finding(kKernel, wide, "encoding", "UTF-16");
}

class Processes : public Command {
 protected:
  // Starts a process in a session of its own, which notes its number and then sleeps.
  [[nodiscard]] std::string escape() const {
    return fmt::format(R"(if (fork() == 0) {{ setsid(); if (fork() != 0) _exit(0);
      FILE* note = std::fopen("{0}", "a"); std::fprintf(note, "%d\n", getpid()); std::fclose(note);
      for (;;) pause(); }}
      while (access("{0}", F_OK) != 0) usleep(1000);)",
                       to_text(notes()));
  }

  [[nodiscard]] fs::path notes() const { return folder() / "escaped"; }

  void expect_all_ended() const {
    const std::string numbers = read_file(notes());
    for (const std::string_view pid : lines_of(numbers)) {
      // A process that has ended, but that nobody has collected, has no executable any more.
      const std::string gone = fmt::format(
          "for i in $(seq 100); do [ -e /proc/{}/exe ] || exit 0; sleep 0.1; done; exit 1", pid);
      EXPECT_TRUE(run({.command = {"sh", "-c", gone}}).succeeded()) << pid;
    }
  }
};

TEST_F(Processes, SlowEndWithTheirCheck) {
  expect_finding(kHost, host_with(escape() + "std::exit(0);"), "early_exit");
  expect_all_ended();
}

TEST_F(Processes, EndOnCtrlCAndLeaveNoFiles) {
  write_file(folder() / kHost, host_with(escape() + "for (;;) pause();"));
  fs::create_directory(folder() / "tmp");
  const char* script =
      R"((until [ -s escaped ]; do sleep 0.1; done; kill -INT $$) & exec "$0" check launch_add.cpp)";
  const Outcome outcome = run({.command = {"sh", "-c", script, command_path()},
                               .folder = folder(),
                               .environment = {{"TMPDIR", to_text(folder() / "tmp")}}});
  EXPECT_EQ(outcome.code, 130) << outcome.output;
  expect_all_ended();
  EXPECT_TRUE(fs::is_empty(folder() / "tmp"));
}

using SlowLimits = Command;

TEST_F(SlowLimits, AnEndlessLoopOrWaitOnTheHost) {
  expect_finding(kHost, host_with("for (volatile bool on = true; on;) {}"), "timeout",
                 "never ends");
  expect_finding(kHost, host_with("for (;;) usleep(10000);"), "timeout", "doing nothing");
}

TEST_F(SlowLimits, ARightKernelThatIsTooSlowToTraceStillPassesAndAWrongOneFails) {
  // An optimiser removes this loop, and the tracer must not.
  const std::string slow = "for (int k = 0; width > 100 && k < 1000000; ++k) { float x = in[0]; }";
  const Json verdict = verdict_on(kKernel, kernel_with(slow));
  EXPECT_EQ(verdict.at("status"), "passed") << verdict;
  EXPECT_TRUE(has(verdict.at("unchecked").dump(), "too slow to trace"));
  expect_finding(kKernel, kernel_with(slow + "if (width > 100) return;"), "wrong_value");
}

TEST_F(SlowLimits, AnEndlessLoopInAKernelHasItsLine) {
  const std::string kernel =
      kernel_with("while (width > 0) {\n  for (int k = 0; k < 9; ++k) {}\n}");
  EXPECT_EQ(expect_finding(kKernel, kernel, "timeout", "Can this loop end?").at("line"),
            line_with(kernel, "while ("));
}

TEST_F(SlowLimits, AnEndlessLoopOfShortSleeps) {
  expect_finding("count_platforms.cpp",
                 solution("count_platforms.cpp") +
                     "#include <unistd.h>\nint slept = [] { for (;;) usleep(10); return 0; }();",
                 "timeout");
}

TEST_F(SlowLimits, AKernelThatPrintsForEver) {
  const Json verdict =
      verdict_on(kKernel, kernel_with(R"(while (width > 0) printf("%1000d\n", width);)"));
  EXPECT_EQ(verdict.at("status"), "failed");
  const std::string kind = verdict.at("findings").at(0).at("kind");
  EXPECT_TRUE(kind == "timeout" || kind == "output_limit") << verdict;
}

}  // namespace
}  // namespace workbook
