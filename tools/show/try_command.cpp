// `workbook try`: finds the kernel file, and prints and draws its runs.
#include <fmt/format.h>

#include <chrono>
#include <cstdio>
#include <thread>
#include <utility>

#include "cli/browser.hpp"
#include "cli/display.hpp"
#include "show/commands.hpp"
#include "show/page_file.hpp"
#include "show/playground.hpp"
#include "show/small_example.hpp"

namespace workbook {
namespace {

constexpr std::size_t kTryOutputLines = 100;
constexpr std::chrono::milliseconds kPollingInterval{150};

fs::path kernel_file_for(Engine& engine, const TryCall& call) {
  fs::path path = to_path(call.what);
  if (fs::is_regular_file(path)) return path;
  if (path.has_extension()) throw UsageError("there is no file " + call.what);
  const Request request = one_request(engine, {.what = {call.what}, .answers = call.answers});
  const std::string& id = request.exercise->id;
  if (!request.exercise->has_kernel())
    throw UsageError(id + " has only host code, and `try` needs a kernel file");
  if (request.answer.problem) throw UsageError(request.answer.problem->message);
  if (!request.answer.paths.contains(id + ".cl"))
    throw UsageError(fmt::format("the file {}.cl is missing", id));
  return request.answer.paths.at(id + ".cl");
}

std::string text_of_run(const PlaygroundRun& run, const Display& display) {
  std::string text = run.launch ? launch_text(*run.launch, display) : "";
  if (!run.output.empty()) text += display.output(run.output, kTryOutputLines) + "\n";
  std::string remarks;
  for (const std::string& note : run.notes) remarks += display.prose("Note: " + printable(note));
  for (const PlaygroundPicture& picture : run.pictures) {
    if (picture.is_result)
      remarks +=
          fmt::format("{} as a picture: {}\n", printable(picture.name), short_path(picture.png));
  }
  if (!remarks.empty()) text += remarks + "\n";
  if (!run.finding)
    return text + display.prose(
                      "No mistake was found in this run. Whether the values are the ones that you "
                      "want is not checked.");
  return text + fmt::format("{} {}\n\n{}", display.mark(Status::failed),
                            display.bold(printable(run.answer.files.begin()->first)),
                            display.finding(*run.finding, run.answer));
}

void write_page_of_run(const Engine& engine, const PlaygroundRun& run) {
  using nlohmann::json;
  Verdict verdict{.notes = run.notes, .output = run.output};
  if (run.finding) verdict.findings = {*run.finding};
  const auto& [name, source] = *run.answer.files.begin();
  json data = {
      {"title", name},
      {"verdict", json::parse(to_json(Results{.verdicts = {verdict}})).at("exercises").at(0)}};
  data["verdict"].erase("status");
  data["files"][name] = source_for_page(source);
  if (run.record) {
    RecordList records;
    records.add(*run.record);
    data["records"] = records.records();
    data["playground"] = {{"launch", *run.launch}, {"pictures", json::array()}};
    for (const PlaygroundPicture& picture : run.pictures) {
      data["playground"]["pictures"].push_back({{"name", picture.name},
                                                {"file", to_text(picture.png.filename())},
                                                {"isResult", picture.is_result}});
    }
  }
  write_page(engine.course().root, run.page, data);
}

int try_once(const Engine& engine, const fs::path& file, const TryCall& call, bool& page_is_open) {
  const PlaygroundRun run = run_playground(engine, file, call);
  fmt::print("{}", text_of_run(run, Display()));
  if (call.show) {
    write_page_of_run(engine, run);
    fmt::print("{}\n", std::exchange(page_is_open, true) ? "Reload the page to see this run."
                                                         : open_page(run.page));
  }
  return run.finding ? kExitFailed : 0;
}

// It changes with each save. The source counts too, since some drives keep only whole seconds.
// Empty while the kernel file is away, as it is when an editor saves by renaming.
std::string stamp_of_inputs(const fs::path& file, const TryCall& call) {
  const auto stamp_of_file = [](const fs::path& path) {
    std::error_code absent;
    return fmt::format("{} {}\n", fs::last_write_time(path, absent).time_since_epoch().count(),
                       fs::file_size(path, absent));
  };
  std::string stamp = stamp_of_file(file);
  for (const std::string& word : call.arguments)
    stamp += stamp_of_file(to_path(file_named_by(word)));
  try {
    return fs::file_size(file) > kLargestAnswer ? stamp : stamp + read_file(file);
  } catch (const std::runtime_error&) {
    return "";
  }
}

// It polls, since file events do not arrive from every drive. A save is over when two polls agree.
std::string wait_for_save(const fs::path& file, const TryCall& call, const std::string& known) {
  for (std::string previous = known;;) {
    std::this_thread::sleep_for(kPollingInterval);
    stop_if_interrupted();
    std::string stamp = stamp_of_inputs(file, call);
    if (!stamp.empty() && stamp != known && stamp == previous) return stamp;
    previous = std::move(stamp);
  }
}

}  // namespace

int try_kernel(Engine& engine, const TryCall& call) {
  const fs::path file = kernel_file_for(engine, call);
  bool page_is_open = false;
  if (!call.watch) return try_once(engine, file, call, page_is_open);
  engine.start_compile_server();
  for (std::string stamp = stamp_of_inputs(file, call);; stamp = wait_for_save(file, call, stamp)) {
    try {
      try_once(engine, file, call, page_is_open);
    } catch (const std::runtime_error& error) {
      // The next save may bring the kernel that fits the arguments.
      fmt::print("workbook: {}\n", printable(error.what()));
    }
    fmt::print("\n{}\n\n", Display().faint(fmt::format("── Save {} to run it again. Ctrl-C quits.",
                                                       short_path(file))));
    std::fflush(stdout);
  }
}

}  // namespace workbook
