// What `workbook sanitize` costs, beside the plain program and beside Oclgrind.
// docs/maintainer/speed.md has the method and the figures.
#include <fmt/format.h>

#include "course/course.hpp"
#include "measure.hpp"
#include "show/oclgrind.hpp"

namespace workbook {
namespace {

using Words = std::vector<std::string>;

class SanitizeBenchmark {
 public:
  SanitizeBenchmark() {
    write_file(
        kernel_,
        load_course(installation_.course).find("matmul_tiled")->solution().at("matmul_tiled.cl"));
  }

  void host_rules() const {
    const Words work = product(1024, 4);
    compare("4 products of 1024², host rules alone", work, {"--host-only"}, 3);
  }

  void all_detectors() const {
    compare("a product of 1024², all detectors", product(1024, 1), {}, 3);
  }

  void beside_oclgrind() const {
    const fs::path driver = find_oclgrind(installation_);
    if (driver.empty()) throw std::runtime_error("the peer, Oclgrind, is not installed");
    const Words work = product(384, 1);
    const double ours = seconds_of(sanitized(work, {}), 3);
    const double theirs =
        measure({.command = work, .environment = oclgrind_environment(driver, folder_.path())})
            .seconds;
    fmt::print("a product of 384²: {:.2f} s, Oclgrind {:.1f} s, {:.0f}× as fast\n", ours, theirs,
               theirs / ours);
  }

  void many_commands() const {
    for (const int count : {100'000, 1'000'000}) {
      const Words work = {program("sanitize_workload"), "commands", std::to_string(count)};
      fmt::print("{} commands:", count);
      for (const Words& command : {work, sanitized(work, {})}) {
        std::string printed;
        const Sample sample = measure(
            {.command = command, .on_output = [&](std::string_view text) { printed += text; }});
        fmt::print(" {} {:.1f} s and {} MB;", command == work ? "plain" : "sanitized",
                   sample.seconds, std::stoi(printed) / 1024);
      }
      fmt::print("\n");
    }
  }

 private:
  [[nodiscard]] std::string program(const char* name) const {
    return to_text(installation_.build / "bin" / name);
  }

  [[nodiscard]] Words product(int side, int launches) const {
    return {program("sanitize_workload"), "product", std::to_string(side), std::to_string(launches),
            to_text(kernel_)};
  }

  [[nodiscard]] Words sanitized(const Words& work, Words options) const {
    options.insert(options.begin(), {program("workbook"), "sanitize"});
    options.emplace_back("--");
    options.insert(options.end(), work.begin(), work.end());
    return options;
  }

  // The median leaves out the first run, which may have to fill PoCL's cache.
  static double seconds_of(const Words& command, int rounds) {
    std::vector<double> seconds(rounds);
    for (double& one : seconds) one = measure({.command = command}).seconds;
    return median(seconds);
  }

  void compare(const char* title, const Words& work, const Words& options, int rounds) const {
    const double plain = seconds_of(work, rounds);
    const double ours = seconds_of(sanitized(work, options), rounds);
    fmt::print("{}: {:.2f} s, plain {:.2f} s, {:.2f}×\n", title, ours, plain, ours / plain);
  }

  Installation installation_ = find_installation();
  ScratchFolder folder_;
  fs::path kernel_ = folder_.path() / "matmul_tiled.cl";
};

}  // namespace
}  // namespace workbook

int main(int count, char** words) {
  try {
    const workbook::SanitizeBenchmark benchmark;
    const std::string only = count > 1 ? words[1] : "";
    if (only.empty() || only == "host") benchmark.host_rules();
    if (only.empty() || only == "all") benchmark.all_detectors();
    if (only.empty() || only == "oclgrind") benchmark.beside_oclgrind();
    if (only.empty() || only == "commands") benchmark.many_commands();
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "sanitize_benchmark: %s\n", error.what());
    return 1;
  }
}
