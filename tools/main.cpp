// The command line. No other file includes CLI11, which is slow to compile.

#include <fmt/format.h>

#include <CLI/CLI.hpp>

#include "author/commands.hpp"
#include "bench/commands.hpp"
#include "book/commands.hpp"
#include "cli/launcher.hpp"
#include "course/student_folder.hpp"
#include "learn/commands.hpp"
#include "os/os.hpp"
#include "quiz/commands.hpp"
#include "sanitize/commands.hpp"
#include "setup/commands.hpp"
#include "show/commands.hpp"
#include "teach/calls.hpp"
#include "text/text.hpp"

namespace workbook {
namespace {

constexpr const char* kWhat = "Exercise ids, or chapters' numbers or names; all by default";

constexpr const char* kAnswers = "Take the answer files from anywhere below this folder";
constexpr const char* kDevice = "Part of a device's name; PoCL's CPU by default";

// " Did you mean --seed?", or "" if no name is near.
std::string suggestion_among(const std::vector<std::string>& names, const std::string& typed) {
  for (std::size_t distance = 1; distance <= std::min<std::size_t>(typed.size() / 3, 2);
       ++distance) {
    for (const std::string& name : names) {
      if (edit_distance(typed, name) == distance) return fmt::format(" Did you mean {}?", name);
    }
  }
  return "";
}

// CLI11 takes the value of an unknown option for an argument, and complains about that instead.
void reject_unknown_words(const CLI::App& app) {
  const CLI::App* command = &app;
  std::string called = "workbook";
  while (!command->get_subcommands().empty()) {
    command = command->get_subcommands().front();
    called += " " + command->get_name();
  }
  const auto reject = [&](const std::string& cause) {
    throw UsageError(fmt::format("{}\n`{} --help` shows how to call it.", cause, called));
  };
  std::vector<std::string> options;
  for (const CLI::Option* option : command->get_options()) options.push_back(option->get_name());
  std::vector<std::string> commands;
  for (const CLI::App* inner : command->get_subcommands({})) commands.push_back(inner->get_name());

  for (const std::string& word : app.remaining(true)) {
    if (word == "--") continue;
    const std::string name = shorten(word.substr(0, word.find('=')), 100);
    if (name.starts_with('-'))
      reject(
          fmt::format("`{}` has no option {}.{}", called, name, suggestion_among(options, name)));
    if (!commands.empty())
      reject(fmt::format("there is no command \"{}\".{}", name, suggestion_among(commands, name)));
  }
  for (const CLI::Option* option : command->get_options()) {
    if (option->get_items_expected_max() == 1 && option->count() > 1)
      reject(fmt::format("`{}` takes one {}, so \"{}\" is one too many.", called,
                         option->get_name(), option->results()[1]));
  }
}

class CommandLine {
 public:
  // It has the commands that the exercises of `course` add, too.
  explicit CommandLine(const Course& course = {}) {
    app_.set_version_flag("--version", "workbook " WORKBOOK_VERSION);
    app_.require_subcommand(0, 1)->fallthrough();
    app_.add_option("--exercises", own_exercises_, "Add the exercises of a folder of your own")
        ->type_name("DIR");

    add(app_, "list", "Show the chapters, the exercises and your progress", [this](Engine& engine) {
      return list_exercises(engine, call_.json);
    })->add_flag("--json", call_.json, "Print one JSON object");

    CLI::App* check = add(app_, "check", "Check answers, and say what is wrong with them",
                          [this](Engine& engine) { return check_answers(engine, call_); });
    check->add_option("what", call_.what,
                      "Exercise ids, chapters' numbers or names, or answer files; all by default");
    add_answer_options(*check);
    check->add_flag("--json", call_.json, "Print one JSON object");
    check->footer(
        "Exits with 0 if nothing is failed or not started, 1 if something is, and 2 for a\nwrong "
        "call or a fault that is not the answer's.");

    add_exercise_commands();
    add_try();
    add(app_, "example", "Build and run an example program of the lessons", [this](Engine& engine) {
      return run_lesson_example(engine, call_.what);
    })->add_option("name", call_.what, "Its name, and then its arguments; none lists them all");
    add_bench();
    add_quiz();
    add(app_, "explain", "Say what an OpenCL error, a rule or a term means",
        [this](Engine& engine) { return explain(engine.course(), call_.what); })
        ->add_option("what", call_.what, "Such as -54, CL_INVALID_VALUE, object-leak or barrier")
        ->required();
    add(app_, "book", "Build the book, and open it in a browser", open_book);
    add(app_, "doctor", "Examine this machine's compiler, drivers and devices",
        [this](Engine& engine) { return run_doctor(engine.installation(), call_.options); })
        ->add_option("--device", call_.options.device, kDevice)
        ->type_name("NAME");
    add(app_, "new", "Start an OpenCL project of your own",
        [this](Engine& engine) { return new_project(engine.installation(), folder_); })
        ->add_option("dir", folder_, "A folder that is new or empty")
        ->required();

    add_sanitize();
    add_upkeep_commands();

    CLI::App* pack = add(app_, "pack", "Put your answers into a zip, to hand in",
                         [this](Engine& engine) { return pack_answers(engine, call_, zip_); });
    pack->add_option("what", call_.what, kWhat);
    pack->add_option("--out", zip_, "The file to write")->type_name("ZIP")->capture_default_str();
    pack->add_option("--answers", call_.answers, kAnswers)->type_name("DIR");

    for (CLI::App* command : add_teaching_commands(app_, teach_)) {
      command->callback([this] {
        action_ = [this](Engine& engine) { return teach(engine); };
        for_student_ = false;
      });
    }
    CLI::App* test = add(app_, "test", "Run the workbook's own tests", [this](Engine& engine) {
      return run_tests(engine.installation(), tests_);
    });
    test->add_flag("--slow", tests_.slow, "Add the slow end-to-end tests");
    test->add_flag("--all", tests_.all, "Add those, and every known mistake");
    add_author_commands(*app_.add_subcommand("author", "Commands for writing exercises")
                             ->require_subcommand(1)
                             ->callback([this] { for_student_ = false; }));
    for (const Exercise& exercise : course.exercises) {
      if (exercise.command) add_command_of(exercise);
    }
    // Last, or the commands would inherit it.
    app_.footer(
        "With no command, it shows the current task, and checks your answer each time that\nyou "
        "save it.");
  }

  // The exercises' commands are looked for only if the workbook's own do not fit, or for the help.
  int run(int argc, char** argv, bool has_all_commands = false) {
    try {
      app_.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
      if (!has_all_commands) return CommandLine(course_or_none()).run(argc, argv, true);
      if (error.get_exit_code() != 0) reject_unknown_words(app_);
      return app_.exit(error) == 0 ? 0 : kExitError;
    }
    arguments_.assign(argv, argv + argc);
    if (!own_exercises_.empty()) os::set_environment(kOwnExercises, own_exercises_);
    const Installation installation = find_installation();
    use_launcher_of(installation, own_exercises_);
    if (!installation.own_exercises.empty() &&
        !fs::exists(installation.own_exercises / "chapters") &&
        !fs::exists(installation.own_exercises / kHiddenFolder) &&
        program_folders_in(installation.own_exercises).empty() && new_.id.empty())
      throw UsageError(to_text(installation.own_exercises) +
                       " has no exercises. `workbook author new` starts one there.");
    std::error_code deleted;
    Engine engine(installation,
                  for_student_ ? student_folder_around(fs::current_path(deleted)) : "");
    refresh_folder(engine.course());
    return action_(engine);
  }

 private:
  [[nodiscard]] Course course_or_none() const {
    for (const std::string& folder : app_.get_option("--exercises")->results())
      os::set_environment(kOwnExercises, folder);
    try {
      const Installation installation = find_installation();
      use_launcher_of(installation);
      return load_course(installation.course, installation.own_exercises);
    } catch (const std::runtime_error&) {
      return {};  // --help must work all the same, and any command reports the fault.
    }
  }

  int teach(const Engine& engine) {
    build_teaching_program(engine.installation());
    arguments_.front() = to_text(teaching_program(engine.installation()));
    os::become(arguments_);
  }

  using Action = std::function<int(Engine&)>;

  CLI::App* add(CLI::App& parent, const char* name, const char* help, const Action& action) {
    return parent.add_subcommand(name, help)->callback([this, action] { action_ = action; });
  }

  static void add_options(CLI::App& command, Options& options) {
    command.add_option("--device", options.device, kDevice)->type_name("NAME");
    command.add_option("--seed", options.seed, "The seed of the checks' data")
        ->type_name("N")
        ->capture_default_str();
  }

  void add_answer_options(CLI::App& command) {
    command.add_option("--answers", call_.answers, kAnswers)->type_name("DIR");
    add_options(command, call_.options);
  }

  void add_exercise_commands() {
    const auto add_one = [this](const char* name, const char* help,
                                const std::function<int(Engine&, const Call&)>& action) {
      CLI::App* command =
          add(app_, name, help, [this, action](Engine& engine) { return action(engine, call_); });
      command->add_option("id", call_.what, "An exercise; the current one by default")
          ->expected(0, 1);
      return command;
    };
    add_one("hint", "Give the next hint", give_hint);
    add_answer_options(
        *add_one("run", "Run an answer on a small example, without judging it", run_example));
    CLI::App* show =
        add_one("show", "Draw what an answer did, as a page for your browser", show_picture);
    add_answer_options(*show);
    show->add_option("--picture", call_.picture, "Run it on a PNG or JPEG of your own")
        ->type_name("FILE");

    CLI::App* debug =
        add_one("debug", "Step through the case that fails in a debugger", debug_answer);
    add_answer_options(*debug);
    debug->add_option("--with", call_.debugger, "oclgrind for a kernel; gdb or lldb for host code")
        ->check(CLI::IsMember({"oclgrind", "gdb", "lldb"}));

    CLI::App* solution = add_one(
        "solution", "Show our solution beside your answer",
        [this](Engine& engine, const Call& call) { return show_solution(engine, call, rung_); });
    solution->add_flag("--yes", call_.yes, "Do not ask, even if you have not passed");
    solution->add_option("--rung", rung_, "Show this rung of the ladder instead, such as cpu")
        ->type_name("NAME");
    add_one("reset", "Bring back the skeleton, and keep your answer in a backup", reset_answer)
        ->get_option("id")
        ->description("An exercise")
        ->required();
  }

  void add_sanitize() {
    CLI::App* command =
        app_.add_subcommand("sanitize", "Run any OpenCL program with the detectors on");
    command->callback([this] {
      action_ = [this](Engine& engine) {
        return sanitize_program(engine.installation(), sanitize_);
      };
      for_student_ = false;
    });
    command->fallthrough(false)->positionals_at_end();
    command->add_option("command", sanitize_.command, "The program and its arguments, after --")
        ->required();
    command->add_option("--report", sanitize_.report, "Write the findings as JSON")
        ->type_name("FILE");
    command->add_flag("--show", sanitize_.layer.page, "Draw the run as a page for your browser");
    command
        ->add_option("--suppress", sanitize_.suppressions, "Leave out the findings that it lists")
        ->type_name("FILE");
    command->add_flag("--as-gpu", sanitize_.layer.as_gpu, "Make the CPU pose as a GPU");
    command->add_option("--device", sanitize_.layer.device, "Show the program only this device")
        ->type_name("NAME");
    command->add_flag("--strict", sanitize_.layer.strict,
                      "Use the exercises' strict device: late results and small limits");
    command->add_flag("--host-only", sanitize_.layer.host_only, "Do not look inside kernels");
    command->add_flag("--every-launch", sanitize_.layer.every_launch,
                      "Check all launches of a kernel, however long that takes");
    command->footer(
        "Exits with 1 if it finds an error, 2 for a wrong call or a fault of its own, and\n"
        "otherwise with the program's status.");
  }

  void add_try() {
    CLI::App* command = add(app_, "try", "Run any kernel on your own numbers, with no host code",
                            [this](Engine& engine) { return try_kernel(engine, try_); });
    command->add_option("what", try_.what, "A kernel file, or an exercise's id")->required();
    command->add_option("arguments", try_.arguments, "NAME=VALUE for each argument of the kernel");
    command->add_option("--global", try_.global, "The number of work-items: 8, or 4,4, or 4,4,2")
        ->type_name("SIZE");
    command->add_option("--local", try_.local, "The size of a work-group")->type_name("SIZE");
    command->add_option("--kernel", try_.kernel, "The kernel to run, if the file has several")
        ->type_name("NAME");
    command->add_option("--build-options", try_.build_options,
                        "For the compiler, such as -DTILE=4");
    command->add_option("--answers", try_.answers, kAnswers)->type_name("DIR");
    command->add_flag("--show", try_.show, "Draw the run, as a page for your browser");
    command->add_flag("--watch", try_.watch, "Run it again each time that you save the file");
    command->footer(
        "For example:\n  try square.cl --global 8 --local 4 in=3,1,4,1,5 out=5 n=5\n\n"
        "For a pointer, a list gives its values, and one number gives that many unset\n"
        "elements. 5:0 gives five zeros. @FILE reads numbers or a picture.\n\n"
        "Exits with 0 if no mistake is found, 1 if one is, and 2 for a wrong call.");
  }

  void add_upkeep_commands() {
    add(app_, "init", "Make a folder of lessons and exercises to work in",
        [this](Engine& engine) { return init_folder(engine.course(), folder_); })
        ->add_option("dir", folder_, "A folder that is new or empty, or one that this has made")
        ->required();
    add(app_, "update", "Pull the newest workbook with git, and keep your answers",
        [](Engine& engine) { return update_checkout(engine.course()); });
  }

  void add_bench() {
    CLI::App* command =
        add(app_, "bench", "Time a right answer beside our kernels and the best libraries",
            [this](Engine& engine) { return bench_answers(engine, call_, timing_); });
    command->add_option("what", call_.what,
                        "Exercises or chapters; the current one, or else those about speed");
    command->add_option("--answers", call_.answers, kAnswers)->type_name("DIR");
    command->add_option("--device", call_.options.device, kDevice)->type_name("NAME");
    command->add_option("--size", timing_.size, "The problem's size, such as a matrix's side")
        ->type_name("N")
        ->check(CLI::Range(2, 1 << 20).description(""));
    command->add_flag("--rungs", timing_.rungs, "Time every rung of the ladder");
    command->add_flag("--json", call_.json, "Print one JSON object");
    command->footer(
        "Exits with 0 if no answer is wrong, 1 if one is, and 2 for a wrong call or a\nfault that "
        "is not the answer's.");
  }

  void add_quiz() {
    CLI::App* command = add(app_, "quiz", "Practise exam questions, or print a paper and its key",
                            [this](Engine& engine) { return run_quiz(engine.course(), quiz_); });
    command->add_option("what", quiz_.what,
                        "Chapters' numbers or names, or topics; all by default");
    command
        ->add_option("--seed", quiz_.seed, "The same seed gives the same questions; new by default")
        ->type_name("N");
    command->add_option("--count", quiz_.count, "How many questions")
        ->type_name("N")
        ->check(CLI::Range(1, kMostQuestions).description(""))
        ->capture_default_str();
    command->add_flag("--paper", quiz_.paper, "Print the questions, and ask nothing");
    command->add_flag("--key", quiz_.key, "Print their answers, with the explanations");
  }

  void add_command_of(const Exercise& exercise) {
    const ExerciseCommand& own = *exercise.command;
    if (!app_.get_subcommands([&](CLI::App* other) { return other->check_name(own.name); })
             .empty()) {
      fmt::print(stderr, "workbook: there is a command {} already. Rename that of {}.\n", own.name,
                 exercise.id);
      return;
    }
    ExerciseCall& typed = exercise_calls_[exercise.id];
    CLI::App* command =
        add(app_, own.name.c_str(), own.help.c_str(), [this, id = exercise.id](Engine& engine) {
          call_.what = {id};
          return run_exercise_command(engine, call_, exercise_calls_.at(id));
        });
    command->add_option("--answers", call_.answers, kAnswers)->type_name("DIR");
    command->add_option("--device", call_.options.device, kDevice)->type_name("NAME");
    for (const auto& [name, help] : own.options)
      command->add_option("--" + name, typed.options[name], help);
    if (own.data) {
      command
          ->add_option("--data", typed.data,
                       "The folder with " + own.data->name + "; Debian's by default")
          ->type_name("DIR");
    }
    command->footer("Exits with 0 if " + own.success +
                    ", 1 if not, and 2 for a wrong call or a\nfault that is not the answer's.");
  }

  void add_author_commands(CLI::App& author) {
    CLI::App* start = add(author, "new", "Start an exercise that works, to be made into your own",
                          [this](Engine& engine) { return new_exercise(engine.course(), new_); });
    start->add_option("id", new_.id, "Such as min_pool")->required();
    start->add_option("--chapter", new_.chapter,
                      "An existing one, or a new one such as 20-projects; a program needs none");
    start->add_flag("--program", new_.program, "The student writes a whole program")
        ->excludes(
            start->add_flag("--host", new_.host, "The student writes host code, and not a kernel"));

    add(author, "skeletons", "Write the skeletons that are missing from chapters/",
        [this](Engine& engine) { return write_skeletons(engine.course(), validate_.what); })
        ->add_option("what", validate_.what, kWhat);
    add(author, "pristine", "Fail unless chapters/ holds exactly the skeletons",
        [](Engine& engine) { return check_pristine(engine.course()); });
    add(author, "rules", "Bring the list in docs/student/rules.md up to date",
        [](Engine& engine) { return write_rules_page(engine.course()); });
    add(author, "mutate", "List the small edits of solutions that still pass",
        [this](Engine& engine) { return mutate(engine, validate_.what); })
        ->add_option("what", validate_.what, kWhat);

    CLI::App* command =
        add(author, "validate", "Try the solution, the skeleton and a known mistake",
            [this](Engine& engine) { return validate(engine, validate_); });
    command->add_option("what", validate_.what, kWhat);
    command->add_flag("--all", validate_.others, "Try the other known answers too");
    command->add_option("--only", validate_.only, "Try only the answers whose name contains this")
        ->type_name("TEXT");
    command->add_flag("--show", validate_.show, "Print each verdict as a student would see it");
    command->add_flag("--plain", validate_.options.plain,
                      "Use no detectors, and list which answers give right results all the same");
    add_options(*command, validate_.options);
  }

  CLI::App app_{"The OpenCL Workbook: learn parallel programming, one checked exercise at a time.",
                "workbook"};
  Action action_ = run_loop;
  Call call_;
  TryCall try_;
  TimingCall timing_;
  QuizCall quiz_;
  ValidateCall validate_;
  NewExerciseCall new_;
  TeachCall teach_;
  SanitizeCall sanitize_;
  std::map<std::string, ExerciseCall> exercise_calls_;
  std::vector<std::string> arguments_;
  std::string own_exercises_;
  std::string zip_ = "answers.zip";
  std::string folder_;
  std::string rung_;
  TestCall tests_;
  bool for_student_ = true;
};

}  // namespace
}  // namespace workbook

int main(int argc, char** argv) {
  return workbook::exit_code_of([&] { return workbook::CommandLine().run(argc, argv); });
}
