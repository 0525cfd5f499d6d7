// An installation has chapters/ of its own, so it is where a student's work and progress are tested.
#pragma once

#include "command.hpp"
#include "os/os.hpp"

namespace workbook {

class Installed : public Command {
 protected:
  void SetUp() override {
    install();
    for (const Exercise& exercise : the_course().exercises) save(exercise, exercise.skeleton());
  }

  static void install_into(const fs::path& place) {
    const os::FileLock lock(installed().build / "build.lock");
    ASSERT_TRUE(run({.command = {installed().cmake, "--install", to_text(installed().build),
                                 "--prefix", to_text(place)}})
                    .succeeded());
  }

  void install() const {
    install_into(folder() / "first");
    fs::rename(folder() / "first", prefix());
  }

  [[nodiscard]] fs::path prefix() const { return folder() / to_path("练习 册"); }

  [[nodiscard]] fs::path course() const { return prefix() / "share/opencl-workbook"; }

  void save(const Exercise& exercise, const Files& files) const {
    for (const auto& [name, text] : files)
      write_file(course() / "chapters" / exercise.folder / name, text);
  }

  [[nodiscard]] fs::path own(const std::string& file) const {
    return course() / "chapters" / the_course().find(file.substr(0, file.find('.')))->folder / file;
  }

  [[nodiscard]] Outcome start(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), to_text(prefix() / "bin/workbook"));
    return run({.command = arguments,
                .folder = folder(),
                .environment = {{"XDG_CACHE_HOME", to_text(prefix() / "cache")}}});
  }

  [[nodiscard]] Json first_listed() const {
    return Json::parse(start({"list", "--json"}).standard_output).at("exercises").at(0);
  }
};

}  // namespace workbook
