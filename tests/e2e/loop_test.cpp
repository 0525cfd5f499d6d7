// The live loop, through a real pseudo-terminal.
#include <csignal>
#include <thread>

#include "cli/columns.hpp"
#include "installed.hpp"
#include "os/pseudo_terminal.hpp"

namespace workbook {
namespace {

constexpr const char* kWaiting = "checked each time you save";

class LiveLoop : public Installed {
 protected:
  void open(Environment environment = {{"NO_COLOR", "1"}}) {
    environment["XDG_CACHE_HOME"] = to_text(prefix() / "cache");
    terminal_ = std::make_unique<os::PseudoTerminal>(
        std::vector{to_text(prefix() / "bin/workbook")}, environment);
    ASSERT_TRUE(shows(kWaiting));
  }

  [[nodiscard]] os::PseudoTerminal& terminal() const { return *terminal_; }

  [[nodiscard]] testing::AssertionResult shows(const std::string& text) const {
    if (terminal_->await(text)) return testing::AssertionSuccess();
    testing::AssertionResult failure = testing::AssertionFailure() << "never shown: " << text;
    for (const std::string& row : screen()) failure << "\n" << row;
    return failure;
  }

  [[nodiscard]] testing::AssertionResult on_typing(const std::string& keys,
                                                   const std::string& text) const {
    terminal_->type(keys);
    return shows(text);
  }

  // The rows that were drawn last. Each starts with a move of the cursor, and a clearing.
  [[nodiscard]] std::vector<std::string> screen() const {
    const std::string& output = terminal_->output();
    std::vector<std::string> rows;
    for (std::size_t at = output.rfind("\x1b[1;1H");
         (at = output.find("\x1b[K", at)) != std::string::npos;) {
      at += 3;
      rows.push_back(output.substr(at, output.find('\x1b', at) - at));
    }
    return rows;
  }

  // Saves an answer that never ends, and returns the process that runs it.
  [[nodiscard]] int start_endless_check() const {
    const fs::path mark = folder() / "pid";
    write_file(
        own("count_platforms.cpp"),
        fmt::format("#include <unistd.h>\n#include <fstream>\n#include \"count_platforms.hpp\"\n"
                    "cl_uint count_platforms() {{ std::ofstream(\"{}\") << getpid() << '\\n';\n"
                    "for (volatile int spin = 1; spin != 0;) {{}} return 0; }}\n",
                    to_text(mark)));
    for (int tries = 0; tries < 10'000; ++tries) {
      if (fs::exists(mark) && read_file(mark).ends_with('\n')) break;
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    return std::stoi(read_file(mark));
  }

  void expect_clean_end(int code) const {
    EXPECT_EQ(terminal_->finish(), code);
    EXPECT_TRUE(terminal_->in_normal_mode());
    const std::string& output = terminal_->output();
    EXPECT_TRUE(has(output.substr(output.rfind("\x1b[K")), "\x1b[?7h\x1b[?25h\x1b[?1049l"));
  }

 private:
  std::unique_ptr<os::PseudoTerminal> terminal_;
};

TEST_F(LiveLoop, SlowLeadsFromATaskThroughAPassToTheNext) {
  open();
  EXPECT_FALSE(terminal().in_normal_mode());
  EXPECT_TRUE(
      has(terminal().output(), fmt::format("0 of {} passed", the_course().exercises.size())));
  EXPECT_TRUE(has(terminal().output(), "Brighten a photograph"));
  ASSERT_TRUE(on_typing("h", "Hint 1 of 3"));
  ASSERT_TRUE(on_typing("h", "Hint 2 of 3"));
  ASSERT_TRUE(on_typing("s", "See our solution anyway?"));
  ASSERT_TRUE(on_typing("n", kWaiting));
  EXPECT_FALSE(contains(terminal().output(), "only ours"));

  write_file(own("brighten.cl"), "kernel void brighten(");
  ASSERT_TRUE(shows("✗ brighten"));
  write_file(own("brighten.cl"), solution("brighten.cl"));
  ASSERT_TRUE(shows(fmt::format("1 of {} passed", the_course().exercises.size())));
  ASSERT_TRUE(shows("Press s to see our solution"));
  ASSERT_TRUE(shows("out    60 100 160 255 255 255"));
  ASSERT_TRUE(on_typing("s", "only ours"));
  ASSERT_TRUE(on_typing("n", "count_platforms   not started"));
  terminal().type("q");
  expect_clean_end(0);
}

TEST_F(LiveLoop, SlowJumpsFromTheListAndShowsAnExampleAndAPicture) {
  write_file(folder() / "browser", "#!/bin/sh\n");
  fs::permissions(folder() / "browser", fs::perms::owner_all);
  open({{"NO_COLOR", "1"}, {"BROWSER", to_text(folder() / "browser")}});
  ASSERT_TRUE(on_typing("l\x1b[F", "> · " + the_course().exercises.back().id));
  ASSERT_TRUE(on_typing("\x1b[Hjjjjj\x1b[B\r", "hello_kernel   not started"));
  ASSERT_TRUE(on_typing("x", "The kernel hello_kernel runs as"));
  ASSERT_TRUE(on_typing("p", "Opening"));
  EXPECT_TRUE(fs::exists(prefix() / "cache/opencl-workbook/pictures/hello_kernel.html"));
}

TEST_F(LiveLoop, SlowFollowsSavesByRenamingAndInBursts) {
  open();
  const fs::path file = own("max_pool.cl");
  for (int i = 0; i < 200; ++i) write_file(file, fmt::format("half typed {}", i));
  fs::rename(file, file.parent_path() / "max_pool.cl~");
  write_file(file.parent_path() / ".max_pool.tmp", solution("max_pool.cl"));
  fs::rename(file.parent_path() / ".max_pool.tmp", file);
  ASSERT_TRUE(shows("✓ max_pool   5 of 5"));

  // As git does when it switches branches.
  fs::copy(file.parent_path(), folder() / "copy");
  fs::remove_all(file.parent_path());
  fs::rename(folder() / "copy", file.parent_path());
  terminal().read_until_quiet(300);
  write_file(file, solution("max_pool.cl", "y >= height", "y > height"));
  ASSERT_TRUE(shows("✗ max_pool"));
}

// A write through a hard link sends no event to the folder that is watched.
TEST_F(LiveLoop, SlowNoticesASaveForWhichNoEventComes) {
  const fs::path link = folder() / "unwatched";
  fs::create_hard_link(own("max_pool.cl"), link);
  open();
  write_file(link, solution("max_pool.cl"));
  ASSERT_TRUE(shows("✓ max_pool"));
  write_file(link, solution("max_pool.cl", "fmax(top", "fmin(top"));
  ASSERT_TRUE(shows("✗ max_pool"));

  // With its size and its time unchanged, only a key can make the loop look.
  const fs::file_time_type saved = fs::last_write_time(link);
  write_file(link, solution("max_pool.cl"));
  fs::last_write_time(link, saved);
  ASSERT_TRUE(on_typing("r", "✓ max_pool"));
}

TEST_F(LiveLoop, SlowASaveCancelsTheCheckThatIsRunning) {
  open();
  const int stale = start_endless_check();
  write_file(own("count_platforms.cpp"), solution("count_platforms.cpp"));
  ASSERT_TRUE(shows("Passed!"));
  EXPECT_NE(kill(stale, 0), 0);
  EXPECT_FALSE(contains(terminal().output(), "was stopped"));
}

TEST_F(LiveLoop, SlowCtrlCEndsTheCheckAndRestoresTheTerminal) {
  open();
  const int check = start_endless_check();
  terminal().type("\x03");
  expect_clean_end(128 + SIGINT);
  EXPECT_NE(kill(check, 0), 0);
}

TEST_F(LiveLoop, ASignalRestoresTheTerminal) {
  for (const int signal : {SIGTERM, SIGHUP}) {
    open();
    kill(terminal().pid(), signal);
    expect_clean_end(128 + signal);
  }
}

TEST_F(LiveLoop, SlowFillsATerminalOfAnySize) {
  open();
  for (const auto& [columns, rows] : {std::pair{40, 12}, {1, 1}, {200, 60}, {80, 24}}) {
    terminal().read_until_quiet(100);
    terminal().resize(columns, rows);
    ASSERT_TRUE(shows(rows > 1 ? "quit" : "\x1b[K"));
    EXPECT_EQ(screen().size(), rows);
    for (const std::string& row : screen()) EXPECT_LE(width_of(row), std::max(columns, 2)) << row;
  }
  EXPECT_TRUE(screen().back().starts_with("h hint"));
}

TEST_F(LiveLoop, SlowHasColoursUnlessToldNotTo) {
  const auto has_styles = [&] {
    terminal().type("q");
    terminal().finish();
    return contains(terminal().output(), "\x1b[0m");
  };
  open({});
  EXPECT_TRUE(has_styles());
  open();
  EXPECT_FALSE(has_styles());
}

TEST_F(LiveLoop, SlowReadsAndDrawsNothingWhileNothingHappens) {
  open();
  terminal().read_until_quiet(500);
  const fs::path status = fmt::format("/proc/{}/io", terminal().pid());
  if (!fs::exists(status)) GTEST_SKIP() << "only Linux counts the bytes that a process reads";
  const auto activity = [&] {
    const std::string text = read_file(status);
    return text.substr(0, text.find('\n')) + terminal().output();
  };
  const std::string before = activity();
  terminal().read_until_quiet(1200);
  EXPECT_EQ(activity(), before);
}

}  // namespace
}  // namespace workbook
