// The program that `workbook` becomes for an instructor's command.
#include <CLI/CLI.hpp>
#include <clocale>

#include "cli/exit_code.hpp"
#include "cli/launcher.hpp"
#include "teach/commands/commands.hpp"
#include "teach/judging/slurm.hpp"

namespace workbook {
namespace {

int teach(int argc, char** argv) {
  CLI::App app("The instructor's commands. Call them through `workbook`.");
  std::string own_exercises;  // The caller has put it into the environment.
  app.require_subcommand(1)->add_option("--exercises", own_exercises);
  app.fallthrough();
  TeachCall call;
  add_teaching_commands(app, call);
  std::string plan;
  std::size_t number = 0;
  CLI::App* task = app.add_subcommand("task", "One task of grade --slurm");
  task->add_option("plan", plan)->required();
  task->add_option("number", number)->required();
  task->add_option("--jobs", call.grade.jobs)->required();
  CLI11_PARSE(app, argc, argv);

  if (app.got_subcommand(task)) {
    run_slurm_task(find_installation(), to_path(plan), number, call.grade.jobs);
    return 0;
  }
  Engine engine(find_installation());
  use_launcher_of(engine.installation(), own_exercises);
  if (app.got_subcommand("grade")) return grade_class(engine, call.grade);
  if (app.got_subcommand("sample")) return make_sample(engine, call.make);
  return app.got_subcommand("handout") ? make_handout(engine, call.make)
                                       : make_autograder(engine, call.make);
}

}  // namespace
}  // namespace workbook

int main(int argc, char** argv) {
  std::setlocale(LC_CTYPE, "C.UTF-8");  // libarchive gives names in the locale's encoding.
  return workbook::exit_code_of([&] { return workbook::teach(argc, argv); });
}
