#include "show/oclgrind.hpp"

#include "os/os.hpp"

namespace workbook {

fs::path find_oclgrind(const Installation& installation) {
  const fs::path conda = installation.conda.parent_path() / "oclgrind";
  std::vector<fs::path> folders = {conda / "lib", conda / "Library/bin", conda / "Library/lib"};
  if (installation.conda.empty()) folders.clear();
  folders.insert(folders.end(), {"/usr/lib/oclgrind", "/usr/local/lib", "/opt/homebrew/lib"});
  std::error_code absent;
  for (const fs::path& folder : fs::directory_iterator("/usr/lib", absent))
    folders.push_back(folder / "oclgrind");
  for (const fs::path& folder : folders) {
    for (const char* name :
         {"liboclgrind-rt-icd.so", "liboclgrind-rt-icd.dylib", "oclgrind-rt-icd.dll"}) {
      if (fs::exists(folder / name, absent)) return folder / name;
    }
  }
  return {};
}

Environment oclgrind_environment(const fs::path& driver, const fs::path& folder) {
  write_file(folder / "vendors" / "oclgrind.icd", to_text(driver) + "\n");
  // conda-forge's precompiled headers for Apple Silicon are from another clang, and crash it.
  Environment environment = {{"OCL_ICD_VENDORS", to_text(folder / "vendors")},
                             {setting::kDevice, "Oclgrind"},
                             {"OCLGRIND_DATA_RACES", "1"},
                             {"OCLGRIND_DISABLE_PCH", "1"}};
  // Windows' loader reads no folder. It adds this to the registry's drivers.
  if (os::kWindows) environment["OCL_ICD_FILENAMES"] = to_text(driver);
  return environment;
}

}  // namespace workbook
