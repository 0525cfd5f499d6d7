#include "learn/loop/inputs.hpp"

#include <csignal>
#include <utility>

namespace workbook {
namespace {

// An editor's save is several writes and renames. This is the quiet that ends them.
constexpr std::uint64_t kSettlingMilliseconds = 20;
constexpr std::uint64_t kPollingMilliseconds = 500;
// Where events do not arrive, asking about a file is often slow too.
constexpr int kFilesPolledInTurn = 16;

template <typename Handle>
Inputs& inputs_of(Handle* handle) {
  return *static_cast<Inputs*>(handle->loop->data);
}

}  // namespace

Inputs::Inputs(std::vector<fs::path> watched)
    : watched_(std::move(watched)), watches_(watched_.size()), loop_(this) {
  uv_timer_init(loop_.get(), &settling_);
  uv_async_init(loop_.get(), &wake_, nullptr);
  for (uv_fs_event_t& watch : watches_) uv_fs_event_init(loop_.get(), &watch);
  watch_again();
  uv_timer_init(loop_.get(), &polling_);
  const auto on_poll = [](uv_timer_t* timer) { inputs_of(timer).poll_once(); };
  uv_timer_start(&polling_, on_poll, kPollingMilliseconds, kPollingMilliseconds);

  const auto on_signal = [](uv_signal_t* handle, int signal) {
    inputs_of(handle).add({signal == SIGWINCH ? Input::Type::resized : Input::Type::stop, signal});
  };
  uv_signal_t* handle = signals_.data();
  for (const int signal : {SIGWINCH, SIGINT, SIGTERM, SIGHUP}) {
    uv_signal_init(loop_.get(), handle);
    uv_signal_start(handle++, on_signal, signal);
  }

  if (const int code = uv_tty_init(loop_.get(), &keyboard_, 0, 1); code != 0)
    throw std::runtime_error(std::string("cannot read the keyboard: ") + uv_strerror(code));
  uv_tty_set_mode(&keyboard_, UV_TTY_MODE_RAW);
  const auto lend = [](uv_handle_t* keyboard, std::size_t, uv_buf_t* buffer) {
    auto& memory = inputs_of(keyboard).typed_;
    *buffer = uv_buf_init(memory.data(), memory.size());
  };
  const auto on_typed = [](uv_stream_t* keyboard, ssize_t size, const uv_buf_t* buffer) {
    if (size < 0) return inputs_of(keyboard).add({Input::Type::stop, SIGHUP});
    for (const Key key : keys_in(std::string_view(buffer->base, size)))
      inputs_of(keyboard).add({Input::Type::key, key});
  };
  uv_read_start(reinterpret_cast<uv_stream_t*>(&keyboard_), lend, on_typed);
}

Inputs::~Inputs() {
  uv_tty_reset_mode();
}

bool Inputs::has_keyboard() {
  return uv_guess_handle(0) == UV_TTY;
}

void Inputs::watch_again() {
  const auto on_change = [](uv_fs_event_t* watch, const char*, int, int) {
    inputs_of(watch).note_change();
  };
  for (std::size_t i = 0; i < watches_.size(); ++i) {
    uv_fs_event_stop(&watches_[i]);
    // Where it fails, or no events come, polling finds the change.
    uv_fs_event_start(&watches_[i], on_change, to_text(watched_[i]).c_str(), 0);
  }
}

void Inputs::note_change() {
  const auto on_settled = [](uv_timer_t* timer) { inputs_of(timer).add({Input::Type::saved}); };
  uv_timer_start(&settling_, on_settled, kSettlingMilliseconds, 0);
}

Inputs::Stamp Inputs::stamp_of(const fs::path& file) {
  uv_fs_t request{};
  Stamp stamp{};
  if (uv_fs_stat(loop_.get(), &request, to_text(file).c_str(), nullptr) == 0) {
    const uv_stat_t& status = request.statbuf;
    stamp = {static_cast<std::uint64_t>(status.st_mtim.tv_sec),
             static_cast<std::uint64_t>(status.st_mtim.tv_nsec), status.st_size, status.st_ino};
  }
  uv_fs_req_cleanup(&request);
  return stamp;
}

void Inputs::poll(std::vector<fs::path> files) {
  polled_often_ = std::move(files);
  for (const fs::path& file : polled_often_) stamps_.try_emplace(file, stamp_of(file));
}

void Inputs::poll_once() {
  std::vector<fs::path> files = polled_often_;
  for (int i = 0; i < kFilesPolledInTurn && !stamps_.empty(); ++i) {
    const auto next = stamps_.upper_bound(polled_last_);
    polled_last_ = (next == stamps_.end() ? stamps_.begin() : next)->first;
    files.push_back(polled_last_);
  }
  for (const fs::path& file : files) {
    const Stamp now = stamp_of(file);
    if (std::exchange(stamps_[file], now) != now) note_change();
  }
}

void Inputs::add(Input input) {
  const std::lock_guard lock(guard_);
  waiting_.push_back(std::move(input));
  uv_async_send(&wake_);
}

void Inputs::post(std::function<void()> message) {
  add({.type = Input::Type::message, .message = std::move(message)});
}

Input Inputs::next() {
  for (;; uv_run(loop_.get(), UV_RUN_ONCE)) {
    const std::lock_guard lock(guard_);
    if (waiting_.empty()) continue;
    Input input = std::move(waiting_.front());
    waiting_.pop_front();
    return input;
  }
}

}  // namespace workbook
