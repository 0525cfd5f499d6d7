// Does for Windows' programs what `addr2line -a -s -i -e PROGRAM ADDRESS…` does for Linux's. The
// addresses count from the program's start.
#include <windows.h>
// That one comes first.
#include <dbghelp.h>

#include <cstdio>
#include <cstdlib>
#include <filesystem>

#include "os/files.hpp"

int main(int argc, char** argv) {
  constexpr int kProgram = 5;
  if (argc <= kProgram) return 2;
  const std::filesystem::path program = workbook::to_path(argv[kProgram]).make_preferred();
  HANDLE session = GetCurrentProcess();
  SymSetOptions(SYMOPT_LOAD_LINES | SYMOPT_FAIL_CRITICAL_ERRORS);
  if (SymInitializeW(session, program.parent_path().c_str(), FALSE) == 0) return 1;
  const DWORD64 start =
      SymLoadModuleExW(session, nullptr, program.c_str(), nullptr, 0, 0, nullptr, 0);
  if (start == 0) return 1;
  for (int i = kProgram + 1; i < argc; ++i) {
    std::puts(argv[i]);
    IMAGEHLP_LINEW64 line{};
    line.SizeOfStruct = sizeof line;
    DWORD into_line = 0;
    if (SymGetLineFromAddrW64(session, start + std::strtoull(argv[i], nullptr, 16), &into_line,
                              &line) != 0) {
      std::printf("%s:%lu\n",
                  workbook::to_text(std::filesystem::path(line.FileName).filename()).c_str(),
                  line.LineNumber);
    }
  }
  return 0;
}
