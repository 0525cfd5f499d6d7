// Runs `workbook sanitize` in a folder that has the files of programs/.
#pragma once

#include "command.hpp"

namespace workbook {

class Sanitize : public Command {
 protected:
  Sanitize() { fs::copy(installed().course / "tests/e2e/programs", folder()); }

  static Environment environment() {
    return {{"POCL_CACHE_DIR", to_text(installed().build / "cache/programs")}};
  }

  [[nodiscard]] std::string plain_output_of(const std::vector<std::string>& command) const {
    return run({.command = command, .folder = folder(), .environment = environment()})
        .standard_output;
  }

  [[nodiscard]] std::vector<std::string> scenario(std::vector<std::string> words) const {
    const std::string program = to_text(folder() / "scenarios");
    if (!fs::exists(program)) {
      const Outcome built =
          run({.command = {"cc", "-g", "scenarios.c", "-o", program, "-lOpenCL", "-pthread"},
               .folder = folder()});
      if (!built.succeeded()) throw std::runtime_error(built.output);
    }
    words.insert(words.begin(), program);
    return words;
  }

  [[nodiscard]] Json report_on(const std::vector<std::string>& command,
                               std::vector<std::string> options = {}) {
    options.insert(options.begin(), {"sanitize", "--report", "report.json"});
    options.emplace_back("--");
    options.insert(options.end(), command.begin(), command.end());
    options.insert(options.begin(), {"timeout", "300", command_path()});
    outcome_ = run({.command = options, .folder = folder(), .environment = environment()});
    return Json::parse(read_file(folder() / "report.json"));
  }

  [[nodiscard]] int line_in(const std::string& file, const std::string& mark) const {
    return line_with(read_file(folder() / file), mark);
  }

  static Json errors_in(const Json& report) {
    Json errors = Json::array();
    for (const Json& finding : report.at("findings")) {
      if (finding.at("severity") == "error") errors.push_back(finding);
    }
    return errors;
  }

  // The one error of the latest run.
  Json expect_error(const Json& report, const std::string& rule, const std::string& file,
                    const std::string& mark) const {
    const Json errors = errors_in(report);
    EXPECT_EQ(outcome_.code, 1) << outcome_.output;
    EXPECT_EQ(errors.size(), 1U) << outcome_.output;
    Json error = errors.empty() ? Json::object() : errors.at(0);
    EXPECT_EQ(error.value("rule", ""), rule) << outcome_.output;
    EXPECT_EQ(error.value("file", ""), file) << rule;
    EXPECT_EQ(error.value("line", 0), line_in(file, mark)) << rule;
    return error;
  }

  Outcome outcome_;
};

}  // namespace workbook
