/// \file
/// What `cnn` demands of the commands that an answer's host code has enqueued.
#pragma once

#include <string>
#include <vector>

#include "check/check.hpp"
#include "check/command_faults.hpp"
#include "cnn.hpp"

namespace workbook::check::chain {

/// One launch that a network needs.
struct Link {
  std::string kernel{};
  Shape outputs{};

  /// Its output's place among its arguments.
  [[nodiscard]] int out() const { return kernel == "pool" ? 1 : 3; }
};

/// `batch` has a plane for each picture.
inline std::vector<Link> links_of(const Network& network, Shape batch) {
  std::vector<Link> links;
  for (const Layer& layer : network.convolutions) {
    links.push_back({"convolve", {batch.width, batch.height, batch.depth * layer.outputs}});
    batch.width /= 2;
    batch.height /= 2;
    links.push_back({"pool", {batch.width, batch.height, batch.depth * layer.outputs}});
  }
  links.push_back({"dense", {network.last.outputs, batch.depth}});
  return links;
}

/// `what` goes on after the command's name.
inline testing::AssertionResult named_fault(const Command& command, Kind kind,
                                            const std::string& what) {
  return fault_of(command, kind, command.name + " " + what);
}

/// Makes the findings of the next call tell two launches of one kernel apart. A launch that is too
/// small is reported as it is enqueued, or the next one would get the blame for reading its gaps.
inline void watch_launches(std::vector<Link> links) {
  trace::name_commands([links = std::move(links), next = std::size_t{0}](Command command) mutable {
    if (command.type == CL_COMMAND_WRITE_BUFFER) return std::string("the upload");
    if (command.type != CL_COMMAND_NDRANGE_KERNEL) return command.name;
    const std::size_t turn = next++;
    if (turn >= links.size() || command.kernel_name != links[turn].kernel) {
      links.clear();  // made() will say what is out of turn.
      return command.name;
    }
    if (turn + 1 < links.size()) command.name += fmt::format(" of layer {}", turn / 2 + 1);
    demand_items(command, links[turn].outputs, "Each output of the whole batch needs a work-item.");
    return command.name;
  });
}

/// Whether the latest call made these launches, each on the output of the one before.
inline testing::AssertionResult made(const std::vector<Link>& links) {
  const auto layers = static_cast<int>(links.size() / 2);
  if (auto each = launched("convolve", layers); !each) return each;
  if (auto each = launched("pool", layers); !each) return each;
  if (auto once = launched("dense", 1); !once) return once;
  const Command* before = nullptr;
  std::size_t next = 0;
  for (const Command& launch : last_call().commands) {
    if (next == links.size() || launch.type != CL_COMMAND_NDRANGE_KERNEL) continue;
    if (launch.kernel_name != links[next].kernel) {
      return named_fault(launch, Kind::task_not_done,
                         "is launched, but the next kernel should be " + links[next].kernel);
    }
    if (before != nullptr && launch.buffers.front() != before->buffers[links[next - 1].out()]) {
      return named_fault(launch, Kind::task_not_done,
                         fmt::format("does not read the buffer that {} wrote\n"
                                     "Each launch's `out` is the next one's `in`.",
                                     before->name));
    }
    before = &launch;
    ++next;
  }
  return testing::AssertionSuccess();
}

/// Whether wait lists alone lead from `later` back to `earlier`, be it through a marker.
inline bool has_event_of(const Command& later, const Command& earlier) {
  return std::any_of(later.wait_list.begin(), later.wait_list.end(), [&](std::size_t id) {
    return id == earlier.id || (id > earlier.id && has_event_of(trace::command_at(id), earlier));
  });
}

/// Whether only events order the latest call's launches, with the host left out of it.
inline testing::AssertionResult ordered_by_events() {
  const std::vector<Command> launches = last_call().launches();
  if (launches.empty()) return launched("convolve");
  const std::size_t first = launches.front().id;
  const std::size_t last = launches.back().id;
  for (const Command& command : last_call().commands) {
    const bool fetches = command.type == CL_COMMAND_READ_BUFFER ||
                         command.type == CL_COMMAND_READ_BUFFER_RECT ||
                         command.type == CL_COMMAND_MAP_BUFFER;
    if (fetches && command.id > first && command.id < last) {
      return named_fault(
          command, Kind::over_budget,
          "brings data back to the host between two layers\n"
          "Leave each output on the device, and pass its buffer to the next launch.");
    }
  }
  bool between = false;
  for (const trace::ApiCall& made : last_call().calls) {
    if (made.commands.begin <= first && first < made.commands.end) between = true;
    if (made.commands.begin <= last && last < made.commands.end) between = false;
    if (!between || !made.blocked) continue;
    return failure({.kind = Kind::needless_wait,
                    .message = made.name +
                               " makes the host wait between two layers\n"
                               "The device then has nothing to do until the host continues. "
                               "Enqueue all the layers, and let events order them.",
                    .frames = made.frames});
  }
  for (std::size_t i = 1; i < launches.size(); ++i) {
    if (has_event_of(launches[i], launches[i - 1])) continue;
    return named_fault(launches[i], Kind::task_not_done,
                       fmt::format("does not have {} in its wait list\n"
                                   "A barrier or an in-order queue would delay unrelated commands "
                                   "too. Here an event says just what each launch needs.",
                                   launches[i - 1].name));
  }
  return testing::AssertionSuccess();
}

}  // namespace workbook::check::chain
