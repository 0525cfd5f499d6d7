// The live loop: what each key and each save does.
#include <fmt/format.h>

#include <algorithm>
#include <csignal>
#include <utility>

#include "bench/history.hpp"
#include "cli/browser.hpp"
#include "cli/launcher.hpp"
#include "engine/process.hpp"
#include "engine/progress.hpp"
#include "learn/commands.hpp"
#include "learn/hints.hpp"
#include "learn/loop/state.hpp"
#include "learn/loop/worker.hpp"
#include "os/os.hpp"
#include "show/picture.hpp"
#include "show/small_example.hpp"

namespace workbook {
namespace {

using View = LoopState::View;

std::vector<fs::path> folders_to_watch(const Course& course) {
  std::set<fs::path> folders{course.work_chapters()};
  for (const Exercise& exercise : course.exercises) {
    folders.insert({exercise.work_folder(), exercise.work_folder().parent_path()});
    for (const std::string& name : exercise.files)
      folders.insert((exercise.work_folder() / to_path(name)).parent_path());
  }
  return {folders.begin(), folders.end()};
}

std::vector<fs::path> files_of(const Request& request) {
  std::vector<fs::path> files;
  for (const std::string& name : request.exercise->files) {
    const auto found = request.answer.paths.find(name);
    files.push_back(found != request.answer.paths.end() ? found->second
                                                        : request.exercise->work_folder() / name);
  }
  return files;
}

bool same_answer(const Answer& a, const Answer& b) {
  return a.files == b.files && a.problem.has_value() == b.problem.has_value();
}

class Loop {
 public:
  Loop(Engine& engine, LoopState& state)
      : engine_(engine),
        state_(state),
        inputs_(folders_to_watch(engine.course())),
        worker_(inputs_) {
    engine.report_progress_to([this](const std::string& line) {
      inputs_.post([this, line] { state_.activity = line; });
    });
  }

  ~Loop() {
    worker_.cancel();
    engine_.report_progress_to(print_progress);
  }

  Loop(const Loop&) = delete;
  Loop& operator=(const Loop&) = delete;

  int run() {
    for (const Request& request : state_.requests) inputs_.poll(files_of(request));
    open(state_.current);
    read_answers();  // One may have been saved while progress was worked out.
    while (!exit_code_) {
      if (!worker_.busy()) check_what_is_stale();
      screen_.draw(page_of(state_, Display()));
      try {
        take(inputs_.next());
      } catch (const std::runtime_error& error) {
        state_.remark = printable(pasteable(error.what()));
      }
    }
    return *exit_code_;
  }

 private:
  void take(const Input& input) {
    if (input.type == Input::Type::message) input.message();
    if (input.type == Input::Type::stop) exit_code_ = 128 + input.code;
    if (input.type == Input::Type::saved) read_answers();
    if (input.type == Input::Type::key) press(input.code);
  }

  void press(Key key) {
    state_.remark.clear();
    if (key == key::kInterrupt) {
      exit_code_ = 128 + SIGINT;
    } else if (key == 'q' || key == key::kEndOfInput) {
      exit_code_ = 0;
    } else if (std::exchange(state_.asks_about_solution, false)) {
      if (key == 'y') view(View::solution);
    } else if (const std::ptrdiff_t rows = movement(key); rows != 0) {
      move(rows);
    } else {
      act(key);
    }
  }

  [[nodiscard]] std::ptrdiff_t movement(Key key) const {
    constexpr std::ptrdiff_t kAllTheWay = 1'000'000;
    if (key == key::kUp || key == 'k') return -1;
    if (key == key::kDown || key == 'j') return 1;
    if (key == key::kPageUp || key == 'b') return -screen_.height();
    if (key == key::kPageDown || key == ' ') return screen_.height();
    return key == key::kHome ? -kAllTheWay : key == key::kEnd ? kAllTheWay : 0;
  }

  void move(std::ptrdiff_t rows) {
    if (state_.view != View::list) return screen_.scroll(rows);
    state_.pointer = std::clamp<std::ptrdiff_t>(static_cast<std::ptrdiff_t>(state_.pointer) + rows,
                                                0, std::ssize(state_.requests) - 1);
  }

  void act(Key key) {
    switch (key) {
      case key::kEnter:
        return state_.view == View::list ? open(state_.pointer) : view(View::exercise);
      case key::kEscape:
        return view(View::exercise);
      case 'l':
        state_.pointer = state_.current;
        return view(state_.view == View::list ? View::exercise : View::list);
      case 'n':
        return open(next_open(state_.requests, state_.verdicts, state_.current + 1)
                        .value_or((state_.current + 1) % state_.requests.size()));
      case 'h':
        state_.hints = take_hint(engine_, *state_.request().exercise);
        state_.focus = LoopState::Focus::hint;
        return view(View::exercise);
      case 's':
        state_.device = last_timed_device(engine_.installation());
        state_.asks_about_solution = !state_.passed() && state_.request().exercise->has_solution();
        return view(state_.asks_about_solution ? state_.view : View::solution);
      case 'r':
        read_answers();
        forget(engine_, *state_.request().exercise);
        return check_again();
      case 'p':
        return draw_picture();
      case 'x':
        return run_on_example();
      default:
        return;
    }
  }

  void view(View view) {
    state_.view = view;
    screen_.follow_focus();
  }

  void open(std::size_t index) {
    worker_.cancel();
    state_.current = index;
    inputs_.poll(files_of(state_.request()));
    state_.made.reset();
    state_.stale[index] = true;  // So that a skeleton is run, and says what it lacks.
    state_.hints = hints_given(engine_, *state_.request().exercise);
    state_.focus = LoopState::Focus::task;
    view(View::exercise);
  }

  void check_again() {
    worker_.cancel();
    state_.stale[state_.current] = true;
    state_.remark.clear();
    state_.asks_about_solution = false;
    state_.focus = LoopState::Focus::verdict;
    view(View::exercise);
  }

  // The loop follows the student to whichever answer they save.
  void read_answers() {
    inputs_.watch_again();
    std::vector<Request> requests = own_answers(engine_);
    std::optional<std::size_t> saved;
    for (std::size_t i = 0; i < requests.size(); ++i) {
      if (same_answer(requests[i].answer, state_.requests[i].answer)) continue;
      state_.stale[i] = true;
      if (!saved || i == state_.current) saved = i;
    }
    if (!saved) return;
    state_.requests = std::move(requests);
    open(*saved);
    check_again();
  }

  void start(std::string activity, std::function<Worker::Result()> job) {
    state_.activity = std::move(activity);
    worker_.start(std::move(job));
  }

  void check_what_is_stale() {
    state_.activity.clear();
    const std::size_t index =
        state_.stale[state_.current]
            ? state_.current
            : std::find(state_.stale.begin(), state_.stale.end(), true) - state_.stale.begin();
    if (index == state_.stale.size()) return show_what_it_made();
    const Request& request = state_.requests[index];
    start(fmt::format("Checking {} …", request.exercise->id), [this, index, request] {
      return [this, index, verdict = own_verdict(engine_, request)] {
        state_.verdicts[index] = verdict;
        state_.stale[index] = false;
      };
    });
  }

  void show_what_it_made() {
    if (!state_.passed() || state_.made) return;
    state_.made = "";
    start("", [this, request = state_.request()] {
      return [this, text = made_by(engine_, request, {}, Display())] { state_.made = text; };
    });
  }

  void draw_picture() {
    start("Drawing the picture …", [this, request = state_.request()] {
      const fs::path page = write_picture(engine_, request, own_verdict(engine_, request), {},
                                          photograph_for(engine_, *request.exercise, ""));
      return [this, page] { state_.remark = open_page(page); };
    });
  }

  void run_on_example() {
    start("Running the example …", [this, request = state_.request()] {
      return [this, text = example_of(engine_, request, {}, Display()).text] {
        state_.example = text;
        view(View::example);
      };
    });
  }

  Engine& engine_;
  LoopState& state_;
  Inputs inputs_;
  Screen screen_;
  Worker worker_;
  std::optional<int> exit_code_;
};

}  // namespace

int run_loop(Engine& engine) {
  if (needs_a_folder(engine)) {
    fmt::print("{}\n", pasteable(kMakeAFolder));
    return 0;
  }
  if (!os::prepare_terminal() || !Inputs::has_keyboard()) return show_current(engine);
  engine.start_compile_server();
  LoopState state{.requests = own_answers(engine)};
  state.verdicts = progress_of(engine, state.requests);
  state.stale.resize(state.requests.size());
  state.current = current_exercise(state.requests, state.verdicts);
  const int exit_code = Loop(engine, state).run();
  if (exit_code == 0) fmt::print("{}", Display().progress(state.verdicts));
  return exit_code;
}

}  // namespace workbook
