#include "check/compile_server.hpp"

#include <atomic>
#include <chrono>

#include "os/fork_server.hpp"
#include "os/os.hpp"
#include "verdict/report.hpp"

namespace workbook::check {

void precompile(const std::string& source, const std::string& options) {
  using Clock = std::chrono::steady_clock;
  static const std::string socket = os::environment(setting::kCompileServer);
  static const std::string cache = os::environment("POCL_CACHE_DIR");
  static std::atomic<int> milliseconds_left = 1000 * kCompileServerSeconds;
  const int patience = milliseconds_left;
  if (socket.empty() || patience <= 0) return;
  const Clock::time_point start = Clock::now();
  os::ask_fork_server(socket, cache, options + '\0' + source, patience);
  // Two threads may wait at once, and then the longer wait counts.
  const auto waited = std::chrono::duration_cast<std::chrono::milliseconds>(Clock::now() - start);
  milliseconds_left = patience - static_cast<int>(waited.count());
}

}  // namespace workbook::check
