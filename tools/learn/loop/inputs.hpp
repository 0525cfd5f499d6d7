/// \file
/// All that the loop waits for: keys, saves, signals and its own worker.
#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <mutex>
#include <vector>

#include "engine/event_loop.hpp"
#include "learn/loop/keys.hpp"
#include "os/files.hpp"

namespace workbook {

struct Input {
  enum class Type { key, saved, resized, stop, message };

  Type type = Type::key;
  int code = 0;  ///< The key, or the signal that asks to stop.
  std::function<void()> message{};
};

/// While it exists, the terminal sends each key at once, and does not echo it.
class Inputs {
 public:
  explicit Inputs(std::vector<fs::path> watched);
  ~Inputs();
  Inputs(const Inputs&) = delete;
  Inputs& operator=(const Inputs&) = delete;

  static bool has_keyboard();

  /// Waits for the next. Changes in the watched folders that follow closely make one `saved`.
  Input next();
  /// Any thread may call it.
  void post(std::function<void()> message);
  /// A folder that was replaced, as by git, must be watched anew.
  void watch_again();
  /// Some file systems send no events, such as a Windows drive under WSL. So these files are polled
  /// too: those of the latest call twice a second, and those of earlier calls a few at a time.
  void poll(std::vector<fs::path> files);

 private:
  /// What a save changes: a file's time, size or inode.
  using Stamp = std::array<std::uint64_t, 4>;

  void add(Input input);
  void note_change();
  void poll_once();
  Stamp stamp_of(const fs::path& file);

  std::vector<fs::path> watched_;
  std::vector<fs::path> polled_often_;
  std::map<fs::path, Stamp> stamps_;
  fs::path polled_last_;
  std::mutex guard_;
  std::deque<Input> waiting_;
  std::array<char, 1024> typed_{};
  uv_tty_t keyboard_{};
  uv_timer_t settling_{};
  uv_timer_t polling_{};
  uv_async_t wake_{};
  std::array<uv_signal_t, 4> signals_{};
  std::vector<uv_fs_event_t> watches_;
  EventLoop loop_;
};

}  // namespace workbook
