// Tests of common/os/windows.cpp. WORKBOOK_CLANG is the bridge to clang.
#include "os/os.hpp"

#include <windows.h>

#include <cstdio>
#include <iostream>
#include <stdexcept>

extern "C" void call_and_catch_all(void (*function)());

namespace {

namespace os = workbook::os;

int failures = 0;

void expect(bool holds, const char* what) {
  std::cout << (holds ? "ok   " : "FAIL ") << what << "\n";
  if (!holds) ++failures;
}

bool has(const std::string& text, const char* part) {
  return text.find(part) != std::string::npos;
}

void crash() {
  int* volatile nowhere = nullptr;
  *nowhere = 0;
}

void crash_after_harmless_exceptions() {
  os::watch_for_crashes([](const char* cause, const os::Frames& frames) {
    const auto start = reinterpret_cast<std::uintptr_t>(&crash) -
                       reinterpret_cast<std::uintptr_t>(GetModuleHandleW(nullptr));
    for (const std::uint64_t frame : frames) {
      if (frame > start && frame < start + 32) std::cout << "in crash(), ";
    }
    std::cout << cause << std::endl;
  });
  try {
    throw std::runtime_error("no crash");
  } catch (const std::runtime_error&) {
    if (IsBadReadPtr(reinterpret_cast<void*>(16), 1) != 0) std::cout << "survived" << std::endl;
  }
  call_and_catch_all(crash);
}

void test_clang() {
  const std::vector<std::string> preprocess = {WORKBOOK_CLANG, "-x", "cl", "-E", "-"};
  const os::ProgramResult kernel =
      os::run_program(preprocess, "#define N 42\nkernel void f(global int* p) { *p = N; }\n");
  expect(kernel.code == 0 && has(kernel.output, "{ *p = 42; }\n") && kernel.errors.empty(),
         "a kernel passes through clang");
  const os::ProgramResult wrong = os::run_program(preprocess, "#error stop here\n");
  expect(wrong.code == 1 && has(wrong.errors, "stop here") && !has(wrong.output, "stop here"),
         "clang's errors and exit code come back");
  std::string large;
  while (large.size() < 5'000'000) large += "int a_long_name_for_a_variable;\n";
  expect(os::run_program(preprocess, large).output.ends_with(large), "5 MB pass both ways");
}

}  // namespace

int main(int argc, char** argv) {
  const std::vector<std::string> words(argv, argv + argc);
  if (argc > 1) {
    if (words[1] == "crash") crash_after_harmless_exceptions();
    for (int i = 2; i < argc; ++i) std::cout << "<" << words[i] << ">";
    return 0;
  }
  test_clang();
  expect(os::run_program({words[0], "echo", "", "a b", R"(\"q" \\)", "练习"}, "").output ==
             R"(<><a b><\"q" \\><练习>)",
         "arguments arrive unchanged");
  bool refused = false;
  try {
    os::run_program({"C:/no/such.exe"}, "");
  } catch (const std::runtime_error& error) {
    refused = has(error.what(), "cannot start C:/no/such.exe");
  }
  expect(refused, "a missing program is named");
  const os::ProgramResult crashed = os::run_program({words[0], "crash"}, "");
  expect(has(crashed.output, "survived"), "an exception that is handled is no crash");
  expect(crashed.code != 0 && has(crashed.output, "in crash(), it touched memory"),
         "a crash inside __try is reported with its place");
  return failures;
}
