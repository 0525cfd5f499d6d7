// How fast a class is graded, beside the script that an instructor would otherwise write.
// Usage: class_benchmark [STUDENTS]. docs/maintainer/speed.md has the method and the figures.
#include <fmt/format.h>

#include <fstream>
#include <thread>

#include "engine/building.hpp"
#include "measure.hpp"

namespace workbook {
namespace {

constexpr int kScriptStudents = 7;
constexpr int kFirstId = 48'200;  // As `workbook sample` numbers them.

// Four kernels, three pieces of host code, and one exercise with both.
const std::vector<std::string> kExercises = {"launch_add",     "saxpy",    "chain_kernels",
                                             "reverse_groups", "max_pool", "sobel",
                                             "conv2d_tiled",   "diamond"};

class ClassBenchmark {
 public:
  void compare(int students) {
    const fs::path answers = make_class(students);
    const double ours = grade(students).seconds / students;
    fmt::print("grade, {} students: {:.2f} s each, and {} MB of its own\n", students, ours,
               own_memory_ / 1000);
    std::fflush(stdout);
    prepare_script();
    for (const bool parallel : {false, true}) {
      std::vector<double> times(std::min(students, kScriptStudents));
      for (int student = 0; student < std::ssize(times); ++student)
        times[student] = script(answers, student, parallel);
      fmt::print("the script, with {}: {:.2f} s each; grade has {:.2f}× its throughput\n",
                 parallel ? "ctest on all cores" : "plain ctest", median(times),
                 median(times) / ours);
      std::fflush(stdout);
    }
  }

  // Saved as UTF-16, every answer is still distinct and gets its place on the pages, but none is
  // compiled.
  void scale(int students) {
    const fs::path answers = make_class(students);
    for (const fs::directory_entry& file : fs::directory_iterator(answers))
      write_file(file, "\xFF\xFE" + read_file(file));
    measure({{installation_.cmake, "-E", "tar", "cf", "../submissions.zip", "--format=zip", "."},
             answers});
    const double seconds = grade(students).seconds;
    fmt::print("all but compiling and running, {} students: {:.1f} s, {} MB\n", students, seconds,
               own_memory_ / 1000);
    std::string extensions = "\n[extensions]\n";
    for (int student = 0; student < students; ++student)
      extensions += fmt::format("{} = 2027-02-05T00:00:00Z\n", kFirstId + student);
    const fs::path course = folder_of(students) / "course.toml";
    write_file(course, read_file(course) + extensions);
    fs::remove_all(folder_of(students) / "results");
    fmt::print("  with a time for each in the course file: {:.2f}× as long\n",
               grade(students).seconds / seconds);
    std::fflush(stdout);
  }

 private:
  [[nodiscard]] fs::path folder_of(int students) const {
    return scratch_.path() / std::to_string(students);
  }

  // Returns the folder with the unpacked download.
  [[nodiscard]] fs::path make_class(int students) const {
    const fs::path folder = folder_of(students);
    fs::remove_all(folder);
    Job job{{to_text(teaching_program(installation_)), "sample", "--distinct", "--students",
             std::to_string(students), "--out", to_text(folder)}};
    job.command.insert(job.command.end(), kExercises.begin(), kExercises.end());
    measure(job);
    fs::create_directory(folder / "answers");
    measure({{installation_.cmake, "-E", "tar", "xf", "../submissions.zip"}, folder / "answers"});
    for (const Exercise* exercise : course_.named(kExercises))
      build_targets(installation_, {target_of(*exercise)});
    return folder / "answers";
  }

  Sample grade(int students) {
    const fs::path folder = folder_of(students);
    const auto watch_memory = [&] {
      std::string pid;
      std::ifstream(folder / "pid") >> pid;
      std::ifstream status("/proc/" + pid + "/status");
      for (std::string word; status >> word;) {
        if (word == "VmHWM:") status >> own_memory_;
      }
      return false;
    };
    return measure(
        {.command =
             {"sh", "-c",
              R"(echo $$ >pid; exec "$0" grade submissions.zip --out results --course course.toml --gradebook gradebook.csv)",
              to_text(teaching_program(installation_))},
         .folder = folder,
         .no_longer_needed = watch_memory});
  }

  // The script is given a build that is complete and unoptimised, and a kernel cache that it keeps.
  void prepare_script() const {
    std::string only;
    for (const std::string& id : kExercises) only += id + ";";
    measure({{"git", "clone", "--quiet", to_text(course_.root), "clone"}, scratch_.path()});
    measure({{installation_.cmake, "-B", "build", "-G", "Ninja", "-DWORKBOOK_STUDENT_TARGETS=ON",
              "-DWORKBOOK_ONLY=" + only},
             scratch_.path() / "clone"});
    measure(build_job());
  }

  [[nodiscard]] Job build_job() const {
    Job job{{installation_.cmake, "--build", "build", "--", "-k", "0"}, scratch_.path() / "clone"};
    job.command.insert(job.command.end(), kExercises.begin(), kExercises.end());
    return job;
  }

  [[nodiscard]] double script(const fs::path& answers, int student, bool parallel) const {
    const fs::path clone = scratch_.path() / "clone";
    const auto start = std::chrono::steady_clock::now();
    for (const fs::directory_entry& file : fs::directory_iterator(answers)) {
      const std::string name = to_text(file.path().filename());
      const std::size_t id = name.find(fmt::format("_{}_", kFirstId + student));
      if (id == std::string::npos) continue;
      const std::string own = name.substr(name.find('_', name.find('_', id + 1) + 1) + 1);
      write_file(clone / "chapters" / course_.find(own.substr(0, own.find('.')))->folder / own,
                 read_file(file));
    }
    run(build_job());
    run({.command = {installation_.ctest, "--test-dir", "build", "--parallel",
                     std::to_string(parallel ? std::thread::hardware_concurrency() : 1)},
         .folder = clone,
         .environment = {{"POCL_CACHE_DIR",
                          to_text(scratch_.path() / (parallel ? "kernels-2" : "kernels-1"))}},
         .limits = {.cpu_seconds = 60, .idle_seconds = 10}});
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  }

  Installation installation_ = find_installation();
  Course course_ = load_course(installation_.course);
  ScratchFolder scratch_;
  std::uint64_t own_memory_ = 0;  // In kB.
};

}  // namespace
}  // namespace workbook

int main(int argc, char** argv) {
  try {
    workbook::ClassBenchmark benchmark;
    benchmark.compare(argc > 1 ? std::stoi(argv[1]) : 200);
    if (argc == 1) {
      for (const int students : {200, 1000, 2000}) benchmark.scale(students);
    }
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "class_benchmark: %s\n", error.what());
    return 1;
  }
}
