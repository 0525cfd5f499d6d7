#include "trace/recorder/script.hpp"

#include <map>
#include <utility>

namespace workbook::trace {
namespace {

struct Script {
  Durations durations;
  std::map<cl_kernel, PlayedKernel> kernels;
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

void forget_script() {
  script() = {};
}

}  // namespace workbook::trace
