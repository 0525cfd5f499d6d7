#include "trace/recorder/script.hpp"

#include <map>
#include <utility>

#include "trace/recorder/state.hpp"

namespace workbook::trace {
namespace {

struct Script {
  Durations durations;
  std::map<cl_kernel, PlayedKernel> kernels;
  Schedule schedule;
  bool untraced = false;
};

Script& script() {
  static Script current;
  return current;
}

}  // namespace

void play_durations(Durations durations) {
  script().durations = std::move(durations);
}

const Durations& played_durations() {
  return script().durations;
}

void play_kernel(cl_kernel kernel, PlayedKernel played) {
  script().kernels[kernel] = played;
}

PlayedKernel played_kernel(cl_kernel kernel) {
  const auto found = script().kernels.find(kernel);
  return found != script().kernels.end() ? found->second : PlayedKernel{};
}

void play_schedule(Schedule schedule) {
  script().schedule = schedule;
}

const Schedule& played_schedule() {
  return script().schedule;
}

void leave_untraced(const std::string& feature) {
  script().untraced = true;
  for (const std::string& what : {std::string("races"), std::string("stray reads"),
                                  "uninitialised values (the workbook cannot trace " + feature +
                                      "; this is no fault of your answer)"})
    settings().report({ReportEntry::Type::unchecked, what});
}

bool left_untraced() {
  return script().untraced;
}

void forget_script() {
  script() = {};
}

}  // namespace workbook::trace
