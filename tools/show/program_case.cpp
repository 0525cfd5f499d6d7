#include "show/program_case.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cli/launcher.hpp"
#include "engine/built_program.hpp"
#include "show/page_file.hpp"
#include "show/program_page.hpp"
#include "text/text.hpp"

namespace workbook {

fs::path write_program_picture(Engine& engine, const Request& request, const Verdict& verdict,
                               const Options& options) {
  constexpr double kMoreSecondsForDrawing = 30;
  const Exercise& exercise = *request.exercise;
  nlohmann::json data = {{"files", nlohmann::json::object()}, {"records", nlohmann::json::array()}};
  const bool is_built =
      verdict.findings.empty() || stage_of(verdict.findings.front().kind) != Stage::build;
  if (is_built && !engine.admit(request)) {
    const std::vector<ProgramCase>& cases = exercise.program->cases;
    const auto failing = std::find_if(cases.begin(), cases.end(), [&](const ProgramCase& one) {
      return !verdict.findings.empty() && verdict.findings.front().check == one.name;
    });
    const ProgramCase& one = failing != cases.end() ? *failing : cases.front();
    BuiltProgram program(engine.installation(), exercise, request.answer.files, options);
    if (!program.error()) {
      program.run(one, {.page = true}, kMoreSecondsForDrawing);
      data = program_page_data(exercise.id, program.logs(), [&](const fs::path& file) {
        return to_text(file.lexically_relative(program.folder()));
      });
    }
    for (nlohmann::json& record : data["records"]) {
      record["name"] = fmt::format("case {}, {}", one.name, record["name"].get<std::string>());
      if (!verdict.findings.empty())
        record["finding"] = pasteable(verdict.findings.front().message);
    }
  }
  data["title"] = exercise.title;
  data["verdict"] =
      nlohmann::json::parse(to_json(Results{.verdicts = {verdict}})).at("exercises").at(0);
  for (const auto& [name, bytes] : request.answer.files)
    data["files"][name] = source_for_page(bytes);
  return write_program_data(engine.installation(), exercise.id, data);
}

Example program_example(Engine& engine, const Request& request, const Options& options,
                        const Display& display) {
  constexpr std::size_t kShownLines = 40;
  const Exercise& exercise = *request.exercise;
  const auto cannot_run = [&](const Finding& finding) {
    return Example{fmt::format("{} cannot run yet.\n\n{}", display.bold(exercise.id),
                               display.finding(finding, request.answer))};
  };
  if (const auto bad_file = engine.admit(request)) return cannot_run(*bad_file);
  BuiltProgram program(engine.installation(), exercise, request.answer.files, options);
  if (program.error()) return cannot_run(*program.error());
  const ProgramCase& one = exercise.program->cases.front();
  const ProgramEnding ending = program.run(one, {.host_only = true});
  std::string text =
      fmt::format("{}   {}\n\n{}", display.bold(exercise.id), display.faint(printable(one.run)),
                  ending.printed.empty() ? "  It printed nothing.\n"
                                         : display.output(ending.printed, kShownLines));
  for (const std::string& name : one.outputs) {
    if (const auto bytes = program.output(name))
      text += fmt::format("  It wrote {} to {}.\n", count_of(bytes->size(), "byte"), name);
  }
  if (ending.finding) text += "\n" + display.finding(*ending.finding, request.answer);
  return {text, true};
}

}  // namespace workbook
