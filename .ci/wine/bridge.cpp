// Runs a Linux program for a Windows one under Wine, which can start it but cannot wait for it. This
// is how the Windows build gets at the cross compiler and at clang. As bridge.exe it runs its
// arguments. A copy named NAME.exe runs /usr/bin/NAME with them.
#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <filesystem>
#include <fstream>
#include <iostream>
#include <regex>
#include <string>

namespace {

namespace fs = std::filesystem;

// The word for a shell, with Linux's paths in place of those on Wine's drives.
std::string for_shell(const std::string& word) {
  std::string text = std::regex_replace(word, std::regex("'"), R"('\'')");
  text = std::regex_replace(text, std::regex("Z:/"), "/");
  return "'" + std::regex_replace(text, std::regex("C:/"), R"('"$$WINEPREFIX"'/drive_c/)") + "' ";
}

}  // namespace

int main(int argc, char** argv) {
  for (const int stream : {0, 1, 2}) _setmode(stream, _O_BINARY);
  const std::string folder = "C:/bridge/" + std::to_string(GetCurrentProcessId()) + "/";
  fs::remove_all(folder);
  fs::create_directories(folder);
  const auto file = [&](const char* name) { return for_shell(folder + name); };

  const std::string own_name = fs::path(argv[0]).stem().string();
  std::string words = own_name == "bridge" ? "" : for_shell(own_name);
  bool reads_input = false;
  for (int i = 1; i < argc; ++i) {
    words += for_shell(argv[i]);
    reads_input = reads_input || argv[i] == std::string("-");
  }
  {
    std::ofstream input(folder + "input", std::ios::binary);
    if (reads_input) input << std::cin.rdbuf();
  }
  std::ofstream(folder + "script", std::ios::binary)
      << "unset TMPDIR TEMP TMP\nexport PATH=/usr/bin\n"
      << words << "<" << file("input") << ">" << file("output") << "2>" << file("errors")
      << "\necho $? >" << file("part") << "\nmv " << file("part") << file("code") << "\n";

  const char* prefix = std::getenv("WINEPREFIX");
  if (prefix == nullptr) return 1;
  std::string command =
      R"(Z:\bin\sh ")" + std::string(prefix) + "/drive_c" + folder.substr(2) + "script\"";
  STARTUPINFOA startup{};
  startup.cb = sizeof startup;
  PROCESS_INFORMATION process{};
  if (CreateProcessA(nullptr, command.data(), nullptr, nullptr, FALSE, 0, nullptr, nullptr,
                     &startup, &process) == 0)
    return 1;
  while (!fs::exists(folder + "code")) Sleep(10);
  int code = 1;
  std::ifstream(folder + "code") >> code;
  std::cout << std::ifstream(folder + "output", std::ios::binary).rdbuf() << std::flush;
  std::cerr << std::ifstream(folder + "errors", std::ios::binary).rdbuf();
  fs::remove_all(folder);
  return code;
}
