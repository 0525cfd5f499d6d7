// Runs a Linux program for a Windows one under Wine, which can start it but cannot wait for it. This
// is how the Windows build of the command gets at the cross compiler.
#include <windows.h>

#include <filesystem>
#include <fstream>
#include <iostream>
#include <regex>
#include <string>

namespace {

// The word for a shell, with Linux's paths in place of those on Wine's drives.
std::string quoted(const std::string& word) {
  std::string text = std::regex_replace(word, std::regex("'"), R"('\'')");
  text = std::regex_replace(text, std::regex("Z:/"), "/");
  return "'" + std::regex_replace(text, std::regex("C:/"), R"('"$$WINEPREFIX"'/drive_c/)") + "' ";
}

}  // namespace

int main(int argc, char** argv) {
  std::string script;
  for (int i = 1; i < argc; ++i) script += quoted(argv[i]);
  std::ofstream("bridge.sh", std::ios::binary)
      << "unset TMPDIR\nPATH=/usr/bin " << script
      << ">bridge.log 2>&1\necho $? >bridge.part\nmv bridge.part bridge.code\n";

  std::string command = R"(Z:\bin\sh bridge.sh)";
  STARTUPINFOA startup{};
  startup.cb = sizeof startup;
  PROCESS_INFORMATION process{};
  if (CreateProcessA(nullptr, command.data(), nullptr, nullptr, FALSE, 0, nullptr, nullptr,
                     &startup, &process) == 0)
    return 1;
  while (!std::filesystem::exists("bridge.code")) Sleep(50);
  int code = 1;
  std::ifstream("bridge.code") >> code;
  std::filesystem::remove("bridge.code");
  std::cout << std::ifstream("bridge.log").rdbuf();
  return code;
}
