// Times one exercise's work. `workbook bench` runs it, and on a machine that cannot build that
// command it runs alone. docs/maintainer/speed.md has the method.
#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>

#include "bench/kernels/contenders.hpp"
#include "bench/kernels/results.hpp"
#include "bench/kernels/timing.hpp"
#include "bench/kernels/written_for.hpp"
#include "ocl/device.hpp"
#include "ocl/errors.hpp"
#include "os/os.hpp"

namespace workbook::bench {
namespace {

struct Arguments {
  Exercises ids;
  std::string work;
  std::string device;
  std::vector<std::string> answers;
  Folders folders{{WORKBOOK_COURSE}, {WORKBOOK_MODULES}};
  std::string out = ".";
  int side = 0;
  bool all_rungs = false;
  bool answers_only = false;
};

std::string cause_of(const std::exception& error) {
  const auto* failed_call = dynamic_cast<const cl::Error*>(&error);
  if (failed_call == nullptr) return error.what();
  return fmt::format("{} failed with {}", error.what(), ocl::error_name(failed_call->err()));
}

// The second time, since the first also pays for the pages that it touches.
double seconds_when_warm(const std::function<void()>& transfer) {
  transfer();
  return seconds_of(transfer);
}

void transfer(Problem& problem, Results& results) {
  results.upload_seconds = seconds_when_warm([&] {
    for (const Array& input : problem.inputs)
      problem.queue.enqueueWriteBuffer(input.buffer, CL_FALSE, 0, input.bytes(), input.host.get());
    problem.queue.finish();
  });
  const Array& output = problem.output;
  problem.queue.enqueueFillBuffer(output.buffer, 0.0F, 0, output.bytes());
  results.download_seconds = seconds_when_warm([&] {
    problem.queue.enqueueReadBuffer(output.buffer, CL_TRUE, 0, output.bytes(), output.host.get());
  });
}

// Nothing is timed whose result is wrong.
void verify(Problem& problem, Contenders& contenders, Results& results) {
  std::erase_if(contenders.timed, [&](Contender& contender) {
    std::optional<std::string> wrong;
    try {
      wrong = try_out(problem, contender);
    } catch (const std::exception& error) {
      wrong = cause_of(error);
    }
    if (wrong) contenders.left_out.push_back(contender.name + ": " + *wrong);
    if (wrong && contender.role == "answer") results.wrong = *wrong;
    return wrong.has_value();
  });
}

void record(Results& results, const Contenders& contenders) {
  for (const Contender& contender : contenders.timed) {
    Row row{contender.name, contender.role, contender.build_seconds, contender.first_seconds,
            contender.seconds};
    if (contender.role == "peer") row.written_for = contender.on_host ? kForCpu : kForAny;
    if (contenders.written_for.contains(row.name))
      row.written_for = contenders.written_for.at(row.name);
    std::sort(row.seconds.begin(), row.seconds.end());
    if (!contender.note.empty() &&
        std::count(results.notes.begin(), results.notes.end(), contender.note) == 0)
      results.notes.push_back(contender.note);
    if (contender.amount == 0) {
      results.rows.push_back(std::move(row));
      continue;
    }
    Ceiling& ceiling = row.role == "bandwidth" ? results.bandwidth : results.arithmetic;
    const double per_second = contender.amount / row.median();
    if (per_second > ceiling.per_second) ceiling = {row.name, per_second};
  }
  results.left_out = contenders.left_out;
}

Results measure(const Arguments& call) {
  const Folders& folders = call.folders;
  const cl::Device device(ocl::choose_device(call.device), true);
  Problem problem = load_problem(folders, call.work, device, call.side);
  Results results{call.ids.timed,    problem.description, ocl::device_name(device()), problem.side,
                  problem.threads(), problem.bytes,       problem.operations};
  results.device_type = problem.on_cpu() ? kForCpu : kForGpu;
  transfer(problem, results);

  Contenders contenders;
  for (const std::string& folder : call.answers) {
    contenders.timed.push_back(answer_in(problem, call.ids.timed, folders, to_path(folder)));
    contenders.timed.back().name =
        call.answers.size() == 1 ? "yours" : to_text(to_path(folder).filename());
  }
  if (!call.answers_only) {
    add_ours(contenders, problem, call.ids, folders, call.all_rungs);
    add_peers(contenders, problem, folders);
  }
  verify(problem, contenders, results);
  if (!results.wrong.empty() && call.answers.size() == 1) return results;
  results.wrong.clear();
  if (!call.answers_only) add_ceilings(contenders, problem, folders);
  time_all(problem, contenders.timed);
  // An answer must still do all of its work after many calls.
  for (Contender& contender : contenders.timed) {
    if (contender.role != "answer") continue;
    if (const auto wrong = try_out(problem, contender)) {
      results.wrong = "after many calls, " + *wrong;
      return results;
    }
  }
  if (!call.answers_only) add_pytorch(contenders, problem, folders, to_path(call.out));
  record(results, contenders);
  return results;
}

int run(int argc, char** argv) {
  Arguments call;
  CLI::App app("Verifies and times the kernels for one exercise's work.", "kernel_benchmark");
  app.add_option("id", call.ids.timed, "An exercise")->required();
  app.add_option("--work", call.work, "The `work` in its exercise.toml")->required();
  app.add_option("--ladder", call.ids.ladder,
                 "The exercise whose rungs to time; its own by default");
  app.add_option("--naive", call.ids.naive, "An exercise whose solution is the naive kernel");
  app.add_option("--device", call.device, "Part of a device's name");
  app.add_option("--size", call.side, "The side of the square inputs")
      ->check(CLI::Range(2, 1 << 20));
  app.add_flag("--rungs", call.all_rungs, "Time every rung of the ladder");
  app.add_option("--answer", call.answers, "A folder with ID.cl, and ID.cpp with its module");
  app.add_flag("--answers-only", call.answers_only, "Time nothing else");
  app.add_option("--course", call.folders.courses, "Folders with solutions/; the last has tools/");
  app.add_option("--modules", call.folders.modules, "Folders with the modules to load");
  app.add_option("--out", call.out, "Where to write ID.json, ID.txt and ID.svg");
  CLI11_PARSE(app, argc, argv);

  // OpenBLAS's threads would otherwise spin on after a call, into the next contender's time.
  os::set_environment("OPENBLAS_THREAD_TIMEOUT", "16");
  if (call.ids.ladder.empty()) call.ids.ladder = call.ids.timed;
  const Results results = measure(call);
  const auto write = [&](const char* suffix, const std::string& text) {
    write_file(to_path(call.out) / (call.ids.timed + suffix), text);
  };
  write(".json", to_json(results));
  write(".txt", to_table(results));
  if (results.roof_seconds() > 0)
    write(".svg", to_roofline(results, read_file(call.folders.own_files() / "roofline.svg")));
  fmt::print("{}", to_table(results));
  return results.wrong.empty() ? 0 : 1;
}

}  // namespace
}  // namespace workbook::bench

int main(int argc, char** argv) {
  int code = 2;
  try {
    code = workbook::bench::run(argc, argv);
  } catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", workbook::bench::cause_of(error));
  }
  // Some drivers crash when a library releases its programs as the process ends.
  std::fflush(nullptr);
  std::_Exit(code);
}
