// `grade --slurm`, against a real Slurm of one node, which runs from a private folder on loopback.
#include <arpa/inet.h>
#include <fmt/format.h>
#include <sys/socket.h>
#include <unistd.h>

#include <atomic>
#include <future>
#include <thread>

#include "downloads.hpp"
#include "os/os.hpp"

namespace workbook {
namespace {

int free_port() {
  const int probe = socket(AF_INET, SOCK_STREAM, 0);
  sockaddr_in address{AF_INET, 0, {htonl(INADDR_LOOPBACK)}, {}};
  socklen_t size = sizeof address;
  EXPECT_EQ(bind(probe, reinterpret_cast<sockaddr*>(&address), size), 0);
  getsockname(probe, reinterpret_cast<sockaddr*>(&address), &size);
  close(probe);
  return ntohs(address.sin_port);
}

class SlowSlurm : public Grades {
 protected:
  void SetUp() override {
    set("SLURM_CONF", to_text(folder() / "slurm/slurm.conf"));
    cluster_ = std::async(std::launch::async, [this] {
      return run({.command = {"bash", to_text(the_course().root / "tests/grade/one-node-slurm"),
                              to_text(folder() / "slurm"), std::to_string(free_port()),
                              std::to_string(free_port())},
                  .no_longer_needed = [this] { return over_.load(); }});
    });
    ASSERT_TRUE(eventually([&] { return fs::exists(folder() / "slurm/ready"); })) << stop().output;
  }

  void TearDown() override {
    if (cluster_.valid()) stop();
  }

  Outcome stop() {
    over_ = true;
    return cluster_.get();
  }

  static bool eventually(const std::function<bool()>& condition) {
    for (int tries = 0; tries < 1200; ++tries) {
      if (condition()) return true;
      std::this_thread::sleep_for(std::chrono::milliseconds(100));
    }
    return false;
  }

  [[nodiscard]] std::string ask(const std::vector<std::string>& command) const {
    return run({.command = command,
                .environment = {{"SLURM_CONF", to_text(folder() / "slurm/slurm.conf")}}})
        .standard_output;
  }

 private:
  std::atomic<bool> over_ = false;
  std::future<Outcome> cluster_;
};

TEST_F(SlowSlurm, MergesToTheSameGradesThoughATaskIsLost) {
  ASSERT_EQ(workbook({"sample", "--out", "class", "--students", "3", "--distinct"}).code, 0);
  const auto grade_into = [&](const char* out, std::vector<std::string> options) {
    options.insert(options.begin(), {"grade", "class/submissions.zip", "--course",
                                     "class/course.toml", "--out", out});
    return workbook(options);
  };
  const Outcome refused = grade_into("out", {"--slurm", "--sbatch=--partition=none"});
  EXPECT_EQ(refused.code, 2);
  EXPECT_TRUE(has(refused.output, "nvalid partition"));

  const Outcome no_device = grade_into("out", {"--slurm", "--device", "abacus"});
  EXPECT_EQ(no_device.code, 2);
  EXPECT_TRUE(has(no_device.output, "abacus"));
  EXPECT_FALSE(fs::exists(folder() / "out/grades.csv"));

  auto grading = std::async(std::launch::async, [&] {
    return grade_into("out", {"--slurm", "--per-task", "3"});
  });
  std::string running;
  ASSERT_TRUE(eventually([&] {
    return !(running = ask({"squeue", "--all", "-h", "-t", "RUNNING", "-o", "%i"})).empty();
  }));
  std::ignore = ask({"scancel", std::string(lines_of(running).front())});
  const Outcome outcome = grading.get();
  ASSERT_EQ(outcome.code, 0) << outcome.output;
  EXPECT_NE(outcome.output.find("Slurm has job"), outcome.output.rfind("Slurm has job"))
      << outcome.output;

  ASSERT_EQ(grade_into("alone", {}).code, 0);
  for (const char* file : {"grades.csv", "results.json", "junit.xml"})
    EXPECT_EQ(result(file), read_file(folder() / "alone" / file));
}

}  // namespace
}  // namespace workbook
