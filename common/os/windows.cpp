#include <windows.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <memory>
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

DWORD checking_thread = 0;

// Functions such as IsBadReadPtr() cause access violations on purpose, and handle them.
bool is_in_windows_api(void* code) {
  MEMORY_BASIC_INFORMATION region{};
  VirtualQuery(code, &region, sizeof region);
  return region.AllocationBase == GetModuleHandleW(L"kernel32.dll") ||
         region.AllocationBase == GetModuleHandleW(L"kernelbase.dll");
}

// Built by MSVC, GoogleTest catches a crash in its own thread before the filter for unhandled
// exceptions can see it, and the line is lost. A vectored handler runs before both. It sees every
// exception, also those of C++, so it must choose the crashes.
LONG WINAPI on_exception(EXCEPTION_POINTERS* exception) {
  const EXCEPTION_RECORD& record = *exception->ExceptionRecord;
  switch (record.ExceptionCode) {
    case EXCEPTION_ACCESS_VIOLATION:
    case EXCEPTION_ILLEGAL_INSTRUCTION:
    case EXCEPTION_INT_DIVIDE_BY_ZERO:
    case EXCEPTION_INT_OVERFLOW:
    case EXCEPTION_PRIV_INSTRUCTION:
    case EXCEPTION_STACK_OVERFLOW:
      if (GetCurrentThreadId() == checking_thread && !is_in_windows_api(record.ExceptionAddress))
        return on_crash(exception);
      return EXCEPTION_CONTINUE_SEARCH;
    default:
      return EXCEPTION_CONTINUE_SEARCH;
  }
}

void on_abort(int signal) {
  report_crash("it was aborted", call_stack());
  TerminateProcess(GetCurrentProcess(), 128 + signal);
}

HANDLE as_handle(std::intptr_t value) {
  return reinterpret_cast<HANDLE>(value);
}

[[noreturn]] void throw_last_error(const std::string& what) {
  throw std::system_error(static_cast<int>(GetLastError()), std::system_category(), what);
}

struct HandleCloser {
  void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using OwnedHandle = std::unique_ptr<void, HandleCloser>;

// A file that a child process may inherit. It is deleted when its last handle is closed.
OwnedHandle temporary_file(std::string_view bytes) {
  std::array<wchar_t, MAX_PATH> name{};
  if (GetTempFileNameW(fs::temp_directory_path().c_str(), L"wb", 0, name.data()) == 0)
    throw_last_error("cannot make a temporary file");
  SECURITY_ATTRIBUTES inherited{sizeof(SECURITY_ATTRIBUTES), nullptr, TRUE};
  HANDLE opened = CreateFileW(name.data(), GENERIC_READ | GENERIC_WRITE,
                              FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, &inherited,
                              OPEN_EXISTING, FILE_FLAG_DELETE_ON_CLOSE, nullptr);
  if (opened == INVALID_HANDLE_VALUE) throw_last_error("cannot open a temporary file");
  OwnedHandle file(opened);
  DWORD count = 0;
  if (!bytes.empty() &&
      WriteFile(opened, bytes.data(), static_cast<DWORD>(bytes.size()), &count, nullptr) == 0)
    throw_last_error("cannot write a temporary file");
  SetFilePointer(opened, 0, nullptr, FILE_BEGIN);
  return file;
}

std::string read_from_start(HANDLE file) {
  std::string bytes(GetFileSize(file, nullptr), '\0');
  SetFilePointer(file, 0, nullptr, FILE_BEGIN);
  DWORD count = 0;
  if (ReadFile(file, bytes.data(), static_cast<DWORD>(bytes.size()), &count, nullptr) == 0)
    throw_last_error("cannot read a temporary file");
  bytes.resize(count);
  return bytes;
}

// One word of a command line, quoted by the rules of Microsoft's C library: a backslash is special
// only if a quotation mark follows its run.
std::wstring quote_argument(const std::string& word) {
  std::wstring quoted = L"\"";
  std::size_t backslashes = 0;
  for (const wchar_t letter : to_path(word).wstring()) {
    if (letter == L'"') quoted.append(backslashes + 1, L'\\');
    backslashes = letter == L'\\' ? backslashes + 1 : 0;
    quoted += letter;
  }
  return quoted.append(backslashes, L'\\') + L'"';
}

// The program inherits only `streams`: its standard input, output and error.
OwnedHandle start_program(const std::vector<std::string>& command, std::array<HANDLE, 3> streams) {
  const fs::path program = to_path(command.at(0)).make_preferred();
  std::wstring line = L'"' + program.wstring() + L'"';
  for (std::size_t i = 1; i < command.size(); ++i) line += L' ' + quote_argument(command[i]);

  SIZE_T size = 0;
  InitializeProcThreadAttributeList(nullptr, 1, 0, &size);
  std::vector<char> attributes(size);
  STARTUPINFOEXW startup{};
  startup.StartupInfo.cb = sizeof startup;
  startup.StartupInfo.dwFlags = STARTF_USESTDHANDLES;
  startup.StartupInfo.hStdInput = streams[0];
  startup.StartupInfo.hStdOutput = streams[1];
  startup.StartupInfo.hStdError = streams[2];
  startup.lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(attributes.data());
  InitializeProcThreadAttributeList(startup.lpAttributeList, 1, 0, &size);
  const std::unique_ptr<_PROC_THREAD_ATTRIBUTE_LIST, decltype(&DeleteProcThreadAttributeList)> list(
      startup.lpAttributeList, &DeleteProcThreadAttributeList);
  UpdateProcThreadAttribute(list.get(), 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, streams.data(),
                            sizeof streams, nullptr, nullptr);
  PROCESS_INFORMATION process{};
  if (CreateProcessW(program.c_str(), line.data(), nullptr, nullptr, TRUE,
                     EXTENDED_STARTUPINFO_PRESENT | CREATE_NO_WINDOW, nullptr, nullptr,
                     &startup.StartupInfo, &process) == 0)
    throw_last_error("cannot start " + command[0]);
  CloseHandle(process.hThread);
  return OwnedHandle(process.hProcess);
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
  std::array<void*, 62> addresses{};
  const int count =
      CaptureStackBackTrace(0, static_cast<DWORD>(addresses.size()), addresses.data(), nullptr);
  Frames frames;
  for (int i = 0; i < count; ++i) {
    // A return address belongs to the instruction after the call, perhaps on the next line.
    frames.push_back(reinterpret_cast<std::uintptr_t>(addresses[i]) - start - 1);
  }
  return frames;
}

OtherThreads other_threads() {
  return OtherThreads::unknown;
}

void watch_for_crashes(void (*report)(const char*, const Frames&)) {
  report_crash = report;
  SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
  SetUnhandledExceptionFilter(on_crash);
  if (checking_thread == 0) {
    checking_thread = GetCurrentThreadId();
    AddVectoredExceptionHandler(0, on_exception);
  }
  std::signal(SIGABRT, on_abort);
  ULONG room_for_the_report = 1 << 16;
  SetThreadStackGuarantee(&room_for_the_report);
}

void limit_files(std::uint64_t /*largest_bytes*/, int /*most_open*/) {}

void keep_freed_memory() {}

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

ProgramResult run_program(const std::vector<std::string>& command, std::string_view input) {
  // Unlike a pipe, a file is never full, so neither process can block the other.
  const OwnedHandle in = temporary_file(input);
  const OwnedHandle out = temporary_file("");
  const OwnedHandle err = temporary_file("");
  const OwnedHandle process = start_program(command, {in.get(), out.get(), err.get()});
  WaitForSingleObject(process.get(), INFINITE);
  DWORD code = 1;
  GetExitCodeProcess(process.get(), &code);
  return {static_cast<int>(code), read_from_start(out.get()), read_from_start(err.get())};
}

FileLock::FileLock(const fs::path& path)
    : handle_(reinterpret_cast<std::intptr_t>(CreateFileW(path.c_str(), GENERIC_WRITE,
                                                          FILE_SHARE_READ | FILE_SHARE_WRITE,
                                                          nullptr, OPEN_ALWAYS, 0, nullptr))) {
  if (as_handle(handle_) == INVALID_HANDLE_VALUE) throw_last_error("cannot write " + to_text(path));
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
