// Times one exercise's work. `workbook bench` runs it, and on a machine that cannot build that
// command it runs alone. docs/speed.md has the method.
#include <fmt/format.h>

#include <CLI/CLI.hpp>

#include "bench/kernels/field.hpp"
#include "bench/kernels/results.hpp"
#include "bench/kernels/timing.hpp"
#include "ocl/device.hpp"
#include "ocl/errors.hpp"
#include "os/os.hpp"

namespace workbook::bench {
namespace {

struct Call {
  std::string id;
  std::string device;
  std::vector<std::string> answers;
  std::string course = WORKBOOK_COURSE;
  std::string modules = WORKBOOK_MODULES;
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
void verify(Problem& problem, Field& field, Results& results) {
  std::erase_if(field.contenders, [&](Contender& contender) {
    std::optional<std::string> wrong;
    try {
      wrong = try_out(problem, contender);
    } catch (const std::exception& error) {
      wrong = cause_of(error);
    }
    if (wrong) field.left_out.push_back(contender.name + ": " + *wrong);
    if (wrong && contender.role == "answer") results.wrong = *wrong;
    return wrong.has_value();
  });
}

void record(Results& results, const Field& field) {
  for (const Contender& contender : field.contenders) {
    Row row{contender.name, contender.role, contender.build_seconds, contender.first_seconds,
            contender.seconds};
    std::sort(row.seconds.begin(), row.seconds.end());
    if (!contender.note.empty()) results.notes.push_back(contender.note);
    if (contender.amount == 0) {
      results.rows.push_back(std::move(row));
      continue;
    }
    Ceiling& ceiling = row.role == "bandwidth" ? results.bandwidth : results.arithmetic;
    const double per_second = contender.amount / row.median();
    if (per_second > ceiling.per_second) ceiling = {row.name, per_second};
  }
  results.left_out = field.left_out;
}

Results measure(const Call& call, const Places& places) {
  const TimedExercise& exercise = timed_exercise(call.id);
  const cl::Device device(ocl::choose_device(call.device), true);
  Problem problem = make_problem(exercise.work, device, call.side);
  Results results{call.id,           describe(problem), ocl::device_name(device()), problem.side,
                  problem.threads(), problem.bytes,     problem.operations};
  transfer(problem, results);

  Field field;
  for (const std::string& folder : call.answers) {
    field.contenders.push_back(answer_in(problem, exercise, to_path(folder)));
    field.contenders.back().name =
        call.answers.size() == 1 ? "yours" : to_text(to_path(folder).filename());
  }
  if (!call.answers_only) {
    add_ours(field, problem, exercise, places, call.all_rungs);
    add_peers(field, problem, places);
  }
  verify(problem, field, results);
  if (!results.wrong.empty() && call.answers.size() == 1) return results;
  results.wrong.clear();
  if (!call.answers_only) add_ceilings(field, problem, places);
  time_all(problem, field.contenders);
  // An answer must still do all of its work after many calls.
  for (Contender& contender : field.contenders) {
    if (contender.role != "answer") continue;
    if (const auto wrong = try_out(problem, contender)) {
      results.wrong = "after many calls, " + *wrong;
      return results;
    }
  }
  if (!call.answers_only) add_pytorch(field, problem, places, to_path(call.out));
  record(results, field);
  return results;
}

int run(int argc, char** argv) {
  Call call;
  CLI::App app("Verifies and times the kernels for one exercise's work.", "kernel_benchmark");
  app.add_option("id", call.id, "An exercise, such as fast_matmul")->required();
  app.add_option("--device", call.device, "Part of a device's name");
  app.add_option("--size", call.side, "The side of the square inputs")
      ->check(CLI::Range(2, 1 << 20));
  app.add_flag("--rungs", call.all_rungs, "Time every rung of the ladder");
  app.add_option("--answer", call.answers, "A folder with ID.cl, and ID.cpp with its module");
  app.add_flag("--answers-only", call.answers_only, "Time nothing else");
  app.add_option("--course", call.course, "The folder with solutions/ and tools/");
  app.add_option("--modules", call.modules, "The folder with the peers' and the rungs' modules");
  app.add_option("--out", call.out, "Where to write ID.json, ID.txt and ID.svg");
  CLI11_PARSE(app, argc, argv);

  // OpenBLAS's threads would otherwise spin on after a call, into the next contender's time.
  os::set_environment("OPENBLAS_THREAD_TIMEOUT", "16");
  const Places places{to_path(call.course), to_path(call.modules)};
  const Results results = measure(call, places);
  const auto write = [&](const char* suffix, const std::string& text) {
    write_file(to_path(call.out) / (call.id + suffix), text);
  };
  write(".json", to_json(results));
  write(".txt", to_table(results));
  if (results.roof_seconds() > 0)
    write(".svg", to_roofline(results, read_file(places.own_files() / "roofline.svg")));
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
