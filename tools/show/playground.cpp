#include "show/playground.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string_view>

#include "engine/check_run.hpp"
#include "engine/machine.hpp"
#include "engine/scoring.hpp"
#include "engine/source_text.hpp"
#include "show/capture.hpp"
#include "show/photograph.hpp"
#include "text/text.hpp"
#include "verdict/playground.hpp"

namespace workbook {
namespace {

constexpr std::uintmax_t kLargestNumbersFile = 16 << 20;
constexpr std::size_t kKeptKernelOutput = 64 << 10;

// It lies among the checks, since a new file beside the probe makes every verdict stale.
fs::path playground_program(const Engine& engine) {
  const Installation& installation = engine.installation();
  build_targets(installation, {playground::kProgram},
                [&](const std::string& line) { engine.report_progress(line); });
  fs::path program =
      installation.parts / "checks" / (playground::kProgram + installation.program_suffix);
  if (!fs::exists(program)) throw std::runtime_error("this workbook was installed without `try`");
  return program;
}

// The name goes into a #line directive, and is looked for in the compiler's messages.
std::string plain_stem(const fs::path& file) {
  std::string stem = to_text(file.stem());
  const auto is_special = [](char letter) {
    const auto byte = static_cast<unsigned char>(letter);
    return byte <= ' ' || contains("\"\\:?#%", {&letter, 1});
  };
  std::replace_if(stem.begin(), stem.end(), is_special, '_');
  return stem;
}

// Copies the file that a word names to `copy`, and returns the word's part of the request.
nlohmann::json argument_request(const Installation& installation, const std::string& word,
                                const fs::path& copy) {
  const std::string file = file_named_by(word);
  if (file.empty()) return {{"word", word}};
  nlohmann::json argument = {{"word", word}, {"file", to_text(copy.filename())}};
  const fs::path path = to_path(file);
  const std::string name = word.substr(0, word.find('='));
  if (!fs::is_regular_file(path))
    throw UsageError(fmt::format("there is no file {} for the argument {}", file, name));
  if (!is_png_or_jpeg(path)) {
    if (fs::file_size(path) > kLargestNumbersFile)
      throw UsageError(file + " is larger than 16 MiB, which is the limit for a file of numbers");
    write_file(copy, read_file(path));
    return argument;
  }
  const ocl::ColourPicture picture =
      read_png_or_jpeg(installation, file, [&](std::size_t width, std::size_t height) {
        if (width * height <= std::size_t{playground::kMostElements}) return;
        throw UsageError(
            fmt::format("{}: {}×{} pixels are too many for the argument {}. Scale it down to {} "
                        "million or fewer.",
                        file, width, height, name, playground::kMostElements / 1'000'000));
      });
  write_file(copy, {reinterpret_cast<const char*>(picture.pixels.data()), picture.pixels.size()});
  argument["width"] = picture.width;
  argument["height"] = picture.height;
  return argument;
}

void write_request(const Installation& installation, const TryCall& call, const std::string& stem,
                   const fs::path& folder) {
  nlohmann::json request = {{"stem", stem},
                            {"kernel", call.kernel},
                            {"global", call.global},
                            {"local", call.local},
                            {"options", call.build_options},
                            {"arguments", nlohmann::json::array()}};
  for (std::size_t i = 0; i < call.arguments.size(); ++i) {
    request["arguments"].push_back(
        argument_request(installation, call.arguments[i], folder / fmt::format("argument-{}", i)));
  }
  write_file(folder / playground::kRequestFile,
             request.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
}

// What comes before the last case is the compiler's.
void keep_kernel_output(std::string_view text, std::string& output) {
  if (const std::size_t mark = text.rfind(kCaseMark); mark != std::string_view::npos) {
    output.clear();
    text.remove_prefix(mark + 1);
  }
  if (output.size() < kKeptKernelOutput) output += text;
}

void take_response(const fs::path& folder, PlaygroundRun& run) {
  if (!fs::exists(folder / playground::kResponseFile)) return;
  const auto response = nlohmann::json::parse(read_file(folder / playground::kResponseFile));
  if (response.contains("wrong_call"))
    throw UsageError(response.at("wrong_call").get<std::string>());
  run.launch = response.at("launch");
  for (const nlohmann::json& note : response.at("notes"))
    run.notes.push_back(note.get<std::string>());
  fs::create_directories(run.page.parent_path());
  for (const nlohmann::json& picture : response.at("pictures")) {
    const std::string file = picture.at("file");
    const std::string pixels = read_file(folder / to_path(file));
    const auto* first = reinterpret_cast<const unsigned char*>(pixels.data());
    const fs::path png =
        run.page.parent_path() / to_path(fmt::format("{}-{}.png", to_text(run.page.stem()), file));
    ocl::write_colour_png(to_text(png), {picture.at("width").get<int>(),
                                         picture.at("height").get<int>(),
                                         {first, first + pixels.size()}});
    run.pictures.push_back(
        {picture.at("name").get<std::string>(), png, picture.at("is_result").get<bool>()});
  }
}

void take_findings(const Engine& engine, const CheckRun& check_run, PlaygroundRun& run) {
  if (!check_run.missing_feature.empty())
    throw std::runtime_error("the device lacks " + check_run.missing_feature);
  if (check_run.device.empty()) test_machine(engine.installation(), {}, MachineTest::finds_device);
  const CheckOutcome& outcome = check_run.checks.at(playground::kCheck);
  run.notes.insert(run.notes.end(), check_run.notes.begin(), check_run.notes.end());
  for (const std::string& what : check_run.unchecked) run.notes.push_back("Not checked: " + what);
  if (!outcome.depends_on_order.empty()) {
    run.notes.emplace_back(
        "The result changes when the work-items run in another order. A device may choose any "
        "order.");
  }
  run.finding = cause_among(outcome.findings);
  if (!run.finding) return;
  if (run.finding->kind == Kind::machine) throw std::runtime_error(run.finding->message);
  if (run.finding->line == 0 && !check_run.ran_a_kernel)
    require_working_driver(engine.installation(), {});
  if (run.finding->kind != Kind::build_error) return;
  const auto& [name, source] = *run.answer.files.begin();
  if (auto lookalike = find_lookalike(source, name)) run.finding = lookalike;
  run.output.clear();
}

}  // namespace

std::string file_named_by(const std::string& word) {
  const std::size_t equals = word.find('=');
  const bool names_one = equals != std::string::npos && word.compare(equals, 2, "=@") == 0;
  return names_one ? word.substr(equals + 2) : "";
}

PlaygroundRun run_playground(const Engine& engine, const fs::path& file, const TryCall& call) {
  const Installation& installation = engine.installation();
  if (fs::file_size(file) > kLargestAnswer)
    throw UsageError(to_text(file) + " is larger than 1 MiB, which is the limit for a kernel file");
  const std::string stem = plain_stem(file);
  const std::string name = stem + ".cl";
  const std::string source = read_file(file);
  PlaygroundRun run{.answer = {.files = {{name, source}}},
                    .finding = find_unreadable(source, name),
                    .page = installation.cache / "pictures" / to_path("try-" + stem + ".html")};
  if (run.finding) return run;

  const ScratchFolder scratch;
  const fs::path& folder = scratch.path();
  write_file(folder / to_path(name), source);
  write_request(installation, call, stem, folder);
  CheckRunPlan plan{
      .program = playground_program(engine),
      .report = folder / "report",
      .suite = playground::kSuite,
      .checks = {playground::kCheck},
      .environment =
          device_environment(installation, {.compile_server = engine.compile_server()}, folder),
      .on_output = [&](std::string_view text) { keep_kernel_output(text, run.output); }};
  // This also lets the launch go on after a finding, so that there are arrays to print.
  plan.environment[setting::kCaseRecords] = to_text(folder / "case-records");
  const CheckRun check_run = execute_checks(plan);
  take_response(folder, run);
  take_findings(engine, check_run, run);
  if (call.show && run.launch) {
    CaseRecord record = read_records(folder / "case-records").back();
    record.output = shorten(run.output, kCaseOutput);
    run.record = contents_of(record);
  }
  return run;
}

}  // namespace workbook
