/// \file
/// The instructor's commands. The `workbook` command parses them, so that help and mistakes need no
/// wait, and then becomes the program of this folder, which parses them again.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace workbook {

struct GradeCall {
  std::string submissions{};
  std::string out{};
  std::vector<std::string> only{};
  std::string course_file{};
  std::string roster{};
  std::string gradebook{};
  std::string times{};
  std::string column{};
  std::string id_column{};
  std::string charset{};
  std::string device{};
  std::optional<unsigned> seed{};
  unsigned jobs = 0;
  unsigned memory_mib = 0;
  bool no_sandbox = false;
  bool speed = false;
  int size = 0;  ///< Of the inputs that are timed, or 0.
  bool slurm = false;
  std::vector<std::string> sbatch{};
  std::size_t per_task = 100;
  std::string gradescope{};  ///< Its submission_metadata.json, in the autograder.
};

/// For `handout`, `gradescope` and `sample`.
struct MakeCall {
  std::string out{};
  std::vector<std::string> what{};
  std::string course_file{};
  unsigned students = 8;
  bool distinct = false;
  bool no_hints = false;
  unsigned minutes = 10;  ///< Gradescope's time-out.
};

struct TeachCall {
  GradeCall grade{};
  MakeCall make{};
};

/// `App` is CLI::App, whose header only a main.cpp includes. Returns the commands.
template <typename App>
std::vector<App*> add_teaching_commands(App& app, TeachCall& call) {
  constexpr const char* kChosen = "Exercise ids, or chapters' numbers or names";
  const auto option = [](App* command, const char* name, auto& value, const char* type,
                         const char* help) {
    return command->add_option(name, value, help)->type_name(type);
  };
  App* grade = app.add_subcommand("grade", "Grade a class, from the course site's download");
  GradeCall& g = call.grade;
  option(grade, "submissions", g.submissions, "PATH", "A zip or a folder")->required();
  option(grade, "--out", g.out, "DIR", "The folder for the results; grading resumes from it")
      ->required();
  option(grade, "--only", g.only, "WHAT", kChosen);
  option(grade, "--course", g.course_file, "FILE",
         "Exercises, weights, deadline and seed, in TOML");
  option(grade, "--roster", g.roster, "CSV", "The class list, to show who handed in nothing");
  auto* gradebook = option(grade, "--gradebook", g.gradebook, "CSV",
                           "Your export from Canvas or Moodle, to be filled in");
  option(grade, "--column", g.column, "HEADING", "The gradebook's column to fill")
      ->needs(gradebook);
  option(grade, "--times", g.times, "CSV", "When each student handed in");
  option(grade, "--id-column", g.id_column, "HEADING",
         "The column with the students' ids, if its heading is unusual");
  option(grade, "--zip-names", g.charset, "CHARSET",
         "The encoding of names in old zips, such as GBK");
  option(grade, "--device", g.device, "NAME", "Part of a device's name; PoCL's CPU by default");
  option(grade, "--seed", g.seed, "N",
         "The seed of the checks' data, instead of the course file's");
  option(grade, "--jobs", g.jobs, "N", "How many answers at once; one per core by default");
  option(grade, "--memory", g.memory_mib, "MIB", "The memory limit of a check; 1024 by default");
  grade->add_flag("--no-sandbox", g.no_sandbox, "Run students' code with all your rights");
  auto* slurm =
      grade->add_flag("--slurm", g.slurm, "Grade as a Slurm job array, on a shared folder");
  option(grade, "--sbatch", g.sbatch, "OPTION", "For sbatch, as in --sbatch=--partition=short")
      ->needs(slurm)
      ->allow_extra_args(false);
  option(grade, "--per-task", g.per_task, "N", "Answers for each task of the array; 100 by default")
      ->needs(slurm);
  auto* speed = grade->add_flag("--speed", g.speed, "Also time the right answers, into speed.csv")
                    ->excludes(slurm);
  option(grade, "--size", g.size, "N", "The side of the inputs that are timed")->needs(speed);
  option(grade, "--gradescope", g.gradescope, "FILE", "")->group("");
  grade->footer(
      "Exits with 0 if the grades are written, and 2 if they are not, or if a fault of "
      "the\ngrader's has left blanks in them.");

  const auto maker = [&](const char* name, const char* help, const char* type, const char* out) {
    App* command = app.add_subcommand(name, help);
    option(command, "what", call.make.what, "WHAT", kChosen);
    option(command, "--out", call.make.out, type, out)->required();
    return command;
  };
  App* handout = maker("handout", "Make the students' copy, without solutions", "DIR",
                       "A folder that is new or empty");
  App* gradescope =
      maker("gradescope", "Make an autograder for Gradescope", "ZIP", "The file to write");
  for (App* command : {handout, gradescope})
    option(command, "--course", call.make.course_file, "FILE", "A course file, as for grade");
  handout->add_flag("--no-hints", call.make.no_hints, "Leave the hints out of the tasks");
  option(gradescope, "--minutes", call.make.minutes, "N",
         "The assignment's time-out on Gradescope; 10 by default");
  App* sample = maker("sample", "Make up a class, with which to try grade", "DIR",
                      "A folder that is new or empty");
  option(sample, "--students", call.make.students, "N", "How many; 8 by default");
  sample->add_flag("--distinct", call.make.distinct, "No two answers are alike");
  return {grade, handout, gradescope, sample};
}

}  // namespace workbook
