#include <windows.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <system_error>
#include <utility>

#include "os/files.hpp"
#include "os/os.hpp"

namespace workbook::os {
namespace {

void (*report_crash)(const char*, const Frames&) = nullptr;

const char* describe_status(DWORD status) {
  switch (status) {
    case EXCEPTION_INT_DIVIDE_BY_ZERO:
      return "it divided an integer by zero";
    case EXCEPTION_STACK_OVERFLOW:
      return "it ran out of stack, as in a recursion that never ends";
    case EXCEPTION_ILLEGAL_INSTRUCTION:
      return "it ran an illegal instruction, as when a function ends without its return";
    case STATUS_STACK_BUFFER_OVERRUN:  // Every __fastfail leaves this one.
      return "the C++ library stopped it, as for an index beyond the end of a vector";
    default:
      return "it touched memory that is not its own (an access violation)";
  }
}

LONG WINAPI on_crash(EXCEPTION_POINTERS* crash) {
  report_crash(describe_status(crash->ExceptionRecord->ExceptionCode), call_stack());
  TerminateProcess(GetCurrentProcess(), crash->ExceptionRecord->ExceptionCode);
  return EXCEPTION_EXECUTE_HANDLER;
}

void on_abort(int signal) {
  report_crash("it was aborted", call_stack());
  TerminateProcess(GetCurrentProcess(), 128 + signal);
}

HANDLE as_handle(std::intptr_t value) {
  return reinterpret_cast<HANDLE>(value);
}

}  // namespace

std::string environment(const std::string& name) {
  const wchar_t* value = _wgetenv(to_path(name).c_str());
  const std::u8string text = fs::path(value != nullptr ? value : L"").u8string();
  return {text.begin(), text.end()};
}

void set_environment(const std::string& name, const std::string& value) {
  _wputenv_s(to_path(name).c_str(), to_path(value).c_str());
}

void* load_library(const fs::path& path) {
  // A library that is named in full finds those that it needs beside itself.
  return LoadLibraryExW(fs::path(path).make_preferred().c_str(), nullptr,
                        path.is_absolute() ? LOAD_WITH_ALTERED_SEARCH_PATH : 0);
}

void* load_opencl() {
  // By its name alone, a graphics driver's loader in System32 would come before the one on PATH.
  void* loader = load_library(to_path(WORKBOOK_OPENCL_LIBRARY));
  return loader != nullptr ? loader : load_library("OpenCL.dll");
}

std::string load_error() {
  return std::system_category().message(static_cast<int>(GetLastError()));
}

void* find_symbol(void* library, const char* name) {
  return reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(library), name));
}

Frames call_stack() {
  const auto start = reinterpret_cast<std::uintptr_t>(GetModuleHandleW(nullptr));
  std::array<void*, 32> addresses{};
  const int count =
      CaptureStackBackTrace(0, static_cast<DWORD>(addresses.size()), addresses.data(), nullptr);
  Frames frames;
  for (int i = 0; i < count; ++i) {
    // A return address belongs to the instruction after the call, perhaps on the next line.
    frames.push_back(reinterpret_cast<std::uintptr_t>(addresses[i]) - start - 1);
  }
  return frames;
}

void watch_for_crashes(void (*report)(const char*, const Frames&)) {
  report_crash = report;
  SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
  SetUnhandledExceptionFilter(on_crash);
  std::signal(SIGABRT, on_abort);
  ULONG room_for_the_report = 1 << 16;
  SetThreadStackGuarantee(&room_for_the_report);
}

std::string describe_ending(int signal) {
  return describe_status(static_cast<DWORD>(signal));
}

bool prepare_terminal() {
  SetConsoleOutputCP(CP_UTF8);
  HANDLE output = GetStdHandle(STD_OUTPUT_HANDLE);
  DWORD mode = 0;
  return GetConsoleMode(output, &mode) != 0 &&
         SetConsoleMode(output, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

TerminalSize terminal_size() {
  CONSOLE_SCREEN_BUFFER_INFO info{};
  if (GetConsoleScreenBufferInfo(GetStdHandle(STD_OUTPUT_HANDLE), &info) == 0) return {};
  return {info.srWindow.Right - info.srWindow.Left + 1,
          info.srWindow.Bottom - info.srWindow.Top + 1};
}

std::string page_opener() {
  return "explorer";
}

void become(const std::vector<std::string>& command) {
  throw std::runtime_error(command[0] + " does not run on Windows. Use WSL.");
}

FileLock::FileLock(const fs::path& path)
    : handle_(reinterpret_cast<std::intptr_t>(CreateFileW(path.c_str(), GENERIC_WRITE,
                                                          FILE_SHARE_READ | FILE_SHARE_WRITE,
                                                          nullptr, OPEN_ALWAYS, 0, nullptr))) {
  if (as_handle(handle_) == INVALID_HANDLE_VALUE) {
    throw std::system_error(static_cast<int>(GetLastError()), std::system_category(),
                            "cannot write " + to_text(path));
  }
  OVERLAPPED from_start{};
  LockFileEx(as_handle(handle_), LOCKFILE_EXCLUSIVE_LOCK, 0, 1, 0, &from_start);
}

FileLock::~FileLock() {
  CloseHandle(as_handle(handle_));
}

ProcessTree::ProcessTree(int pid, std::string mark)
    : handle_(reinterpret_cast<std::intptr_t>(CreateJobObjectW(nullptr, nullptr))),
      mark_(std::move(mark)) {
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
  SetInformationJobObject(as_handle(handle_), JobObjectExtendedLimitInformation, &limits,
                          sizeof limits);
  HANDLE process = OpenProcess(PROCESS_SET_QUOTA | PROCESS_TERMINATE, FALSE, pid);
  AssignProcessToJobObject(as_handle(handle_), process);
  CloseHandle(process);
}

ProcessTree::~ProcessTree() {
  CloseHandle(as_handle(handle_));
}

Usage ProcessTree::usage() const {
  JOBOBJECT_BASIC_ACCOUNTING_INFORMATION times{};
  QueryInformationJobObject(as_handle(handle_), JobObjectBasicAccountingInformation, &times,
                            sizeof times, nullptr);
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION memory{};
  QueryInformationJobObject(as_handle(handle_), JobObjectExtendedLimitInformation, &memory,
                            sizeof memory, nullptr);
  const auto ticks = times.TotalUserTime.QuadPart + times.TotalKernelTime.QuadPart;
  return {.cpu_seconds = 1e-7 * static_cast<double>(ticks),
          .memory_bytes = memory.PeakJobMemoryUsed};
}

void ProcessTree::end() const {
  TerminateJobObject(as_handle(handle_), 1);
}

}  // namespace workbook::os
