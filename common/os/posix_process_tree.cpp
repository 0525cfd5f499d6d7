#include <sys/stat.h>
#include <unistd.h>
#ifdef __APPLE__
#include <libproc.h>
#include <mach/mach_time.h>
#endif

#include <algorithm>
#include <csignal>
#include <fstream>
#include <sstream>
#include <utility>

#include "os/os.hpp"

namespace workbook::os {
namespace {

#ifdef __APPLE__

std::vector<int> members(int leader, const std::string& /*mark*/) {
  std::vector<int> pids(1024);
  const int bytes = proc_listpids(PROC_PGRP_ONLY, leader, pids.data(), sizeof(int) * pids.size());
  pids.resize(std::max(bytes, 0) / sizeof(int));
  return pids;
}

std::vector<int> descendants(int leader, const std::string& mark) {
  return members(leader, mark);
}

void add_usage(int pid, Usage& usage) {
  proc_taskinfo task{};
  if (proc_pidinfo(pid, PROC_PIDTASKINFO, 0, &task, sizeof task) != sizeof task) return;
  mach_timebase_info_data_t tick{};
  mach_timebase_info(&tick);
  usage.cpu_seconds +=
      1e-9 * (task.pti_total_user + task.pti_total_system) * tick.numer / tick.denom;
  usage.memory_bytes += task.pti_resident_size;
  usage.threads += task.pti_threadnum;
  usage.runnable = usage.runnable || task.pti_numrunning > 0;
}

#else

// Empty if the process has gone.
std::string proc_file(int pid, const std::string& name) {
  std::ostringstream text;
  text << std::ifstream("/proc/" + std::to_string(pid) + "/" + name).rdbuf();
  return text.str();
}

// The processes or threads that a folder of /proc lists.
std::vector<int> numbers_in(const std::filesystem::path& folder) {
  std::vector<int> numbers;
  std::error_code gone;
  for (std::filesystem::directory_iterator entry(folder, gone), end; !gone && entry != end;
       entry.increment(gone)) {
    const long number = std::strtol(entry->path().filename().c_str(), nullptr, 10);
    if (number > 0) numbers.push_back(static_cast<int>(number));
  }
  return numbers;
}

std::vector<int> members(int leader, const std::string& mark) {
  // Reading an environment is slow, so only processes younger than the leader are asked for theirs.
  // Their numbers run from its own to the newest, perhaps around the end of the range.
  const std::vector<int> all = numbers_in("/proc");
  std::string field;
  int newest = 0;
  std::ifstream("/proc/loadavg") >> field >> field >> field >> field >> newest;
  const auto younger = [&](int pid) {
    return pid > leader || newest == 0 || (newest < leader && pid <= newest);
  };
  std::vector<int> pids;
  for (const int pid : all) {
    if (getsid(pid) == leader ||
        (younger(pid) && proc_file(pid, "environ").find(mark + '\0') != std::string::npos)) {
      pids.push_back(pid);
    }
  }
  return pids;
}

// The leader and those below it, which in a sandbox is all of them. Unlike members(), it costs no
// more on a machine that runs many checks at once.
std::vector<int> descendants(int leader, const std::string& mark) {
  static const bool listed = std::filesystem::exists("/proc/thread-self/children");
  if (!listed) return members(leader, mark);
  std::vector<int> pids{leader};
  for (std::size_t i = 0; i < pids.size(); ++i) {
    for (const int thread : numbers_in("/proc/" + std::to_string(pids[i]) + "/task")) {
      std::istringstream children(
          proc_file(pids[i], "task/" + std::to_string(thread) + "/children"));
      for (int child = 0; children >> child;) pids.push_back(child);
    }
  }
  return pids;
}

bool has_runnable_thread(int pid) {
  const std::vector<int> threads = numbers_in("/proc/" + std::to_string(pid) + "/task");
  return std::any_of(threads.begin(), threads.end(), [&](int thread) {
    const std::string stat = proc_file(pid, "task/" + std::to_string(thread) + "/stat");
    const std::size_t state = stat.rfind(") ") + 2;
    return state < stat.size() && (stat[state] == 'R' || stat[state] == 'D');
  });
}

// Files that exist only in memory, which is not counted as the process's unless it maps them.
std::uint64_t bytes_in_memory_files(int pid) {
  const std::filesystem::path folder = "/proc/" + std::to_string(pid) + "/fd";
  std::uint64_t bytes = 0;
  for (const int descriptor : numbers_in(folder)) {
    const std::filesystem::path link = folder / std::to_string(descriptor);
    std::error_code closed;
    struct stat file {};
    if (std::filesystem::read_symlink(link, closed).string().starts_with("/memfd:") &&
        stat(link.c_str(), &file) == 0)
      bytes += std::uint64_t{512} * file.st_blocks;
  }
  return bytes;
}

std::uint64_t peak_bytes(int pid) {
  const std::string status = proc_file(pid, "status");
  const std::size_t at = status.find("VmHWM:");
  return at == std::string::npos ? 0 : 1024 * std::strtoull(&status[at + 6], nullptr, 10);
}

// The fields of /proc/PID/stat are numbered as in proc(5).
void add_usage(int pid, Usage& usage) {
  const std::string stat = proc_file(pid, "stat");
  std::istringstream fields(stat.substr(stat.rfind(')') + 1));
  usage.runnable = usage.runnable || has_runnable_thread(pid);
  std::string field;
  usage.memory_bytes += bytes_in_memory_files(pid);
  usage.largest_peak_bytes = std::max(usage.largest_peak_bytes, peak_bytes(pid));
  constexpr unsigned long kForkedWithoutExec = 0x40;  // PF_FORKNOEXEC
  double resident = 0;
  bool is_fork = false;
  double seconds = 0;
  for (int number = 3; number <= 24 && fields >> field; ++number) {
    if (number == 9) is_fork = (std::stoul(field) & kForkedWithoutExec) != 0;
    if (number >= 14 && number <= 17)
      seconds += std::stod(field) / static_cast<double>(sysconf(_SC_CLK_TCK));
    if (number == 20) usage.threads += std::stoull(field);
    if (number == 24) resident = std::stod(field) * static_cast<double>(sysconf(_SC_PAGESIZE));
  }
  // Until it starts its program, a new process shows its parent's memory too. Its own can be only as
  // much as it has had the time to fill.
  constexpr double kWithinATick = 64e6;
  constexpr double kFilledInASecond = 16e9;
  if (is_fork) resident = std::min(resident, kWithinATick + seconds * kFilledInASecond);
  usage.memory_bytes += static_cast<std::uint64_t>(resident);
  usage.cpu_seconds += seconds;
}

#endif

}  // namespace

ProcessTree::ProcessTree(int pid, std::string mark) : handle_(pid), mark_(std::move(mark)) {}

ProcessTree::~ProcessTree() {
  end();
}

Usage ProcessTree::usage() const {
  Usage usage;
  for (const int pid : descendants(static_cast<int>(handle_), mark_)) add_usage(pid, usage);
  return usage;
}

void ProcessTree::end() const {
  const auto leader = static_cast<int>(handle_);
  kill(-leader, SIGKILL);
  // A member may start another while we look, so look until nobody new turns up.
  std::vector<int> ended;
  for (bool found = true; found;) {
    found = false;
    for (const int pid : members(leader, mark_)) {
      if (std::find(ended.begin(), ended.end(), pid) != ended.end()) continue;
      kill(pid, SIGKILL);
      ended.push_back(pid);
      found = true;
    }
  }
}

}  // namespace workbook::os
