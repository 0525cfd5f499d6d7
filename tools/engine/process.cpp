#include "engine/process.hpp"

#include <fmt/format.h>
#include <uv.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <csignal>
#include <ctime>
#include <optional>
#include <random>

#include "engine/child_start.hpp"
#include "engine/event_loop.hpp"
#include "os/os.hpp"

namespace workbook {
namespace {

constexpr std::uint64_t kTickMilliseconds = 50;
// Once half of the memory is used. A process can fill several gigabytes in a second.
constexpr std::uint64_t kShortTickMilliseconds = 10;
constexpr double kWaitsInAll = 3;
constexpr std::size_t kKeptOutput = 256 << 10;
constexpr std::size_t kKeptTail = 4 << 10;

std::atomic<int> interruption = 0;
std::atomic<bool> calling_off = false;

bool interrupted() {
  return interruption != 0 || calling_off;
}

// How many times slower this processor is than a laptop's, as under emulation. At least 1.
double slowness() {
  static const double factor = [] {
    constexpr double kLaptopSeconds = 0.03;
    const std::clock_t start = std::clock();
    volatile std::uint32_t state = 1;
    for (int i = 0; i < 10'000'000; ++i) state = state * 1664525 + 1013904223;
    return std::max(1.0,
                    static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / kLaptopSeconds);
  }();
  return factor;
}

std::vector<std::string> environment_of(const Job& job) {
  std::map<std::string, std::string> changes = job.environment;
  uv_env_item_t* items = nullptr;
  int count = 0;
  if (job.inherits_environment) uv_os_environ(&items, &count);
  for (int i = 0; i < count; ++i) {
    if (!job.hides_variable || !job.hides_variable(items[i].name))
      changes.try_emplace(items[i].name, items[i].value);
  }
  uv_os_free_environ(items, count);
  std::vector<std::string> entries;
  entries.reserve(changes.size());
  for (const auto& [name, value] : changes) entries.push_back(fmt::format("{}={}", name, value));
  return entries;
}

std::vector<char*> pointers_to(std::vector<std::string>& texts) {
  std::vector<char*> pointers(texts.size() + 1);
  std::transform(texts.begin(), texts.end(), pointers.begin(),
                 [](std::string& text) { return text.data(); });
  return pointers;
}

// `options` says how the child is attached to us, and the job says the rest.
void spawn(EventLoop& loop, uv_process_t& process, Job job, uv_process_options_t options) {
  std::vector<std::string> variables = environment_of(job);
  std::vector<char*> arguments = pointers_to(job.command);
  std::vector<char*> environment = pointers_to(variables);
  const std::string folder = to_text(job.folder);
  options.file = arguments[0];
  options.args = arguments.data();
  options.env = environment.data();
  options.cwd = folder.empty() ? nullptr : folder.c_str();
  const std::lock_guard lock(child_start_mutex());
  const int code = uv_spawn(loop.get(), &process, &options);
  if (code != 0)
    throw std::runtime_error(fmt::format("cannot start {}: {}", job.command[0], uv_strerror(code)));
}

// One child, watched from an event loop of its own.
class Child {
 public:
  explicit Child(const Job& job) : job_(job), loop_(this) {
    uv_timer_init(loop_.get(), &timer_);
    for (uv_pipe_t& pipe : pipes_) uv_pipe_init(loop_.get(), &pipe, 0);
  }

  Outcome run() {
    start();
    for (uv_pipe_t& pipe : pipes_) {
      uv_read_start(reinterpret_cast<uv_stream_t*>(&pipe), lend_buffer, on_read);
    }
    if (job_.server_socket < 0) start_ticking();
    uv_run(loop_.get(), UV_RUN_DEFAULT);
    return outcome_;
  }

 private:
  template <typename Handle>
  static Child& of(Handle* handle) {
    return *static_cast<Child*>(handle->loop->data);
  }

  void start_ticking() {
    uv_timer_start(
        &timer_, [](uv_timer_t* timer) { of(timer).tick(); }, kTickMilliseconds, kTickMilliseconds);
  }

  void start() {
    // A child that is itself a workbook keeps our mark beside its own.
    const std::string mark =
        fmt::format("WORKBOOK_TREE_{:08X}{:08X}", std::random_device{}(), std::random_device{}());
    Job marked = job_;
    marked.environment[mark] = "1";
    std::array<uv_stdio_container_t, 3> stdio{};
    for (std::size_t i = 0; i < pipes_.size(); ++i) {
      stdio[i + 1].flags = static_cast<uv_stdio_flags>(UV_CREATE_PIPE | UV_WRITABLE_PIPE);
      stdio[i + 1].data.stream = reinterpret_cast<uv_stream_t*>(&pipes_[i]);
    }
    if (job_.server_socket >= 0) stdio[0] = {UV_INHERIT_FD, {.fd = job_.server_socket}};
    uv_process_options_t options{};
    options.exit_cb = [](uv_process_t* process, std::int64_t code, int signal) {
      of(process).on_exit(static_cast<int>(code), signal);
    };
    // On Windows, each program that a detached one starts would open a console window.
    options.flags = os::kWindows ? UV_PROCESS_WINDOWS_HIDE : UV_PROCESS_DETACHED;
    options.stdio_count = static_cast<int>(stdio.size());
    options.stdio = stdio.data();
    spawn(loop_, process_, std::move(marked), options);
    tree_.emplace(process_.pid, mark + "=1");
  }

  static void lend_buffer(uv_handle_t* handle, std::size_t /*wanted*/, uv_buf_t* buffer) {
    std::vector<char>& memory = of(handle).buffer_;
    *buffer = uv_buf_init(memory.data(), static_cast<unsigned>(memory.size()));
  }

  static void on_read(uv_stream_t* stream, ssize_t size, const uv_buf_t* buffer) {
    Child& child = of(stream);
    if (size >= 0) {
      const std::string_view text(buffer->base, size);
      std::string& kept = child.outcome_.standard_output;
      if (stream == reinterpret_cast<uv_stream_t*>(child.pipes_.data()))
        kept += text.substr(0, kKeptOutput - kept.size());
      return child.take_output(text);
    }
    uv_read_stop(stream);
    --child.open_pipes_;
    child.finish_if_done();
  }

  void take_output(std::string_view text) {
    if (job_.on_output) job_.on_output(text);
    outcome_.output += text.substr(0, kKeptOutput - outcome_.output.size());
    outcome_.tail += text.substr(text.size() - std::min(text.size(), kKeptTail));
    outcome_.tail.erase(0, outcome_.tail.size() - std::min(outcome_.tail.size(), kKeptTail));
    output_bytes_ += text.size();
    if (job_.limits.output_bytes != 0 && output_bytes_ > job_.limits.output_bytes)
      end(Ending::too_much_output);
  }

  void on_exit(int code, int signal) {
    if (os::kWindows && code < 0) signal = code;  // There, a crash leaves its status as the code.
    if (!ended_by_us_) {
      outcome_.ending = signal != 0 ? Ending::signalled : Ending::exited;
      outcome_.code = signal != 0 ? signal : code;
    }
    exited_ = true;
    tree_->end();
    start_ticking();
    finish_if_done();
  }

  void finish_if_done() {
    if (exited_ && open_pipes_ == 0) uv_stop(loop_.get());
  }

  void end(Ending why) {
    if (ended_by_us_) return;
    ended_by_us_ = true;
    outcome_.ending = why;
    tree_->end();
  }

  void tick() {
    // Someone whom we could not end may hold the pipes open.
    if (exited_ && ++ticks_since_exit_ > 20) uv_stop(loop_.get());
    if (exited_) return;
    if (interrupted() || (job_.no_longer_needed && job_.no_longer_needed()))
      return end(Ending::called_off);
    const Limits& limits = job_.limits;
    if (limits.cpu_seconds == 0) return;
    const os::Usage usage = tree_->usage();
    outcome_.peak_memory = std::max(outcome_.peak_memory, usage.memory_bytes);
    // A loop around a sleep uses a little time, but far less than any work does.
    if (usage.cpu_seconds > cpu_at_last_work_ + 0.25) {
      cpu_at_last_work_ = usage.cpu_seconds;
      waited_ = 0;
    } else if (!usage.runnable) {
      const double seconds = 1e-3 * static_cast<double>(uv_timer_get_repeat(&timer_));
      waited_ += seconds;
      waited_in_all_ += seconds;
    }
    if (limits.memory_bytes != 0) {
      if (usage.memory_bytes > limits.memory_bytes / 2)
        uv_timer_set_repeat(&timer_, kShortTickMilliseconds);
      if (std::max(usage.memory_bytes, usage.largest_peak_bytes) > limits.memory_bytes)
        end(Ending::out_of_memory);
    }
    if (limits.threads != 0 && usage.threads > limits.threads) end(Ending::too_many_threads);
    if (usage.cpu_seconds > limits.cpu_seconds &&
        usage.cpu_seconds > limits.cpu_seconds * slowness()) {
      end(Ending::out_of_time);
    }
    if (limits.idle_seconds != 0 &&
        std::max(waited_, waited_in_all_ / kWaitsInAll) > limits.idle_seconds)
      end(Ending::idle);
  }

  const Job& job_;
  uv_process_t process_{};
  uv_timer_t timer_{};
  std::array<uv_pipe_t, 2> pipes_{};
  std::vector<char> buffer_ = std::vector<char>(64 << 10);
  std::optional<os::ProcessTree> tree_;
  Outcome outcome_;
  std::uint64_t output_bytes_ = 0;
  double cpu_at_last_work_ = 0;
  double waited_ = 0;  // Since the last work.
  double waited_in_all_ = 0;
  int ticks_since_exit_ = 0;
  int open_pipes_ = 2;
  bool exited_ = false;
  bool ended_by_us_ = false;
  EventLoop loop_;
};

}  // namespace

void catch_interruptions() {
  const auto note = [](int signal) { interruption = signal; };
  std::signal(SIGINT, note);
  std::signal(SIGTERM, note);
  if (!os::kWindows) std::signal(SIGHUP, note);
}

Outcome run(const Job& job) {
  if (job.server_socket >= 0) return Child(job).run();
  Outcome outcome;
  if (!interrupted()) outcome = Child(job).run();
  stop_if_interrupted();
  return outcome;
}

void stop_if_interrupted() {
  if (interrupted()) throw Interrupted{interruption};
}

CallingOff::CallingOff() {
  calling_off = true;
}

CallingOff::~CallingOff() {
  calling_off = false;
}

int run_in_terminal(const Job& job) {
  int exit_code = 0;
  uv_process_t process{};
  uv_timer_t timer{};
  EventLoop loop(&exit_code);
  std::array<uv_stdio_container_t, 3> stdio{};
  for (int i = 0; i < 3; ++i) stdio[i] = {UV_INHERIT_FD, {.fd = i}};
  std::fflush(nullptr);
  uv_process_options_t options{};
  options.exit_cb = [](uv_process_t* ended, std::int64_t code, int signal) {
    *static_cast<int*>(ended->loop->data) = signal != 0 ? 128 + signal : static_cast<int>(code);
    uv_stop(ended->loop);
  };
  options.stdio_count = static_cast<int>(stdio.size());
  options.stdio = stdio.data();
  spawn(loop, process, job, options);
  uv_timer_init(loop.get(), &timer);
  timer.data = &process;
  const auto pass_on = [](uv_timer_t* due) {
    static int seen_at_latest_tick = 0;
    if (seen_at_latest_tick != 0)
      uv_process_kill(static_cast<uv_process_t*>(due->data), seen_at_latest_tick);
    seen_at_latest_tick = interruption.exchange(0);
  };
  if (job.passes_on_signals) uv_timer_start(&timer, pass_on, 500, 500);
  uv_run(loop.get(), UV_RUN_DEFAULT);
  if (job.passes_on_signals) interruption = 0;  // It was meant for the program.
  return exit_code;
}

bool set_off(std::vector<std::string> command) {
  uv_process_t process{};
  EventLoop loop;
  try {
    uv_process_options_t options{};
    options.flags = UV_PROCESS_DETACHED;
    spawn(loop, process, {std::move(command)}, options);
    return true;
  } catch (const std::runtime_error&) {
    return false;
  }
}

ScratchFolder::ScratchFolder() {
  const std::string pattern = to_text(fs::temp_directory_path() / "workbook-XXXXXX");
  uv_fs_t request{};
  const int code = uv_fs_mkdtemp(nullptr, &request, pattern.c_str(), nullptr);
  if (code == 0) path_ = to_path(request.path);
  uv_fs_req_cleanup(&request);
  if (code != 0)
    throw std::runtime_error(fmt::format("cannot create {}: {}", pattern, uv_strerror(code)));
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace workbook
