#include "bench/advice.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "text/text.hpp"

namespace workbook {
namespace {

constexpr double kNearTheRoof = 0.8;
constexpr double kNearOurs = 1.15;
constexpr double kLeastChange = 0.05;
constexpr double kShortestTelling = 1e-4;  // Below this, a time is mostly that of the launch.
constexpr double kManyLoads = 4;
constexpr std::size_t kWarp = 32;

struct Step {
  std::string evidence;
  std::string change;
  std::string term;  // Of the glossary.
};

bool is_near_the_roof(const Standing& standing) {
  return standing.roof_seconds >= kNearTheRoof * standing.seconds;
}

bool is_too_small(const Standing& standing) {
  return standing.roof_seconds < kShortestTelling;
}

bool is_wasteful(const CostlyLine& line) {
  return line.share >= 0.25 && line.taken >= 2 * line.fewest;
}

std::string narrow_loads(const AccessProfile& profile) {
  return fmt::format("line {} of {} loads {} at a time", profile.busiest_line, profile.file,
                     count_of(profile.floats_per_load, "float"));
}

Step register_blocking(const AccessProfile& profile) {
  return {fmt::format("each input is loaded {:.0f} times on average, mostly on line {} of {}",
                      profile.loads_per_input, profile.busiest_line, profile.file),
          "Let each work-item compute a larger block of outputs, and keep the values that they "
          "share in private variables. If the block is too large, it gets slower again.",
          "register blocking"};
}

std::optional<Step> step_on_cpu(const AccessProfile& profile) {
  if (profile.floats_per_load < 8) {
    return Step{narrow_loads(profile),
                "A CPU core is fast only with wide vectors. Let each work-item handle 8 or 16 "
                "neighbouring floats at once, with `vload8` or `vload16`.",
                "SIMD"};
  }
  if (profile.uses_local_memory && profile.group != 1) {
    return Step{"the work-items share a tile in local memory",
                "On a CPU, local memory is no faster than global memory, and barriers cost time. "
                "Keep the values in private variables instead.",
                "register blocking"};
  }
  if (profile.loads_per_input >= kManyLoads) return register_blocking(profile);
  if (profile.group <= 1) return std::nullopt;
  return Step{fmt::format("a group has {} work-items", profile.group),
              "A CPU core is fastest when it reads memory in order. Try groups of one work-item, "
              "each with a long range of neighbouring elements.",
              "prefetching"};
}

std::optional<Step> step_on_gpu(const AccessProfile& profile) {
  if (profile.group > 0 && profile.group < kWarp) {
    return Step{fmt::format("a group has {}, so {} of a warp's {} lanes are idle",
                            count_of(profile.group, "work-item"), kWarp - profile.group, kWarp),
                "Use groups of 64 to 256 work-items.", "warp"};
  }
  if (const CostlyLine& line = profile.sectors; is_wasteful(line)) {
    return Step{
        fmt::format("a request on line {} of {} moves {:.3g} sectors, and needs only {:.3g}",
                    line.line, profile.file, line.taken, line.fewest),
        "Let neighbouring work-items access neighbouring elements.", "coalesced"};
  }
  if (const CostlyLine& line = profile.turns; is_wasteful(line)) {
    return Step{fmt::format("a request on line {} of {} takes {:.3g} turns at the banks, and needs "
                            "only {:.3g}",
                            line.line, profile.file, line.taken, line.fewest),
                "Change the layout of the tile, so that a warp's words are in different banks.",
                "bank conflict"};
  }
  if (profile.loads_per_input >= kManyLoads) return register_blocking(profile);
  if (profile.floats_per_load >= 4) return std::nullopt;
  return Step{narrow_loads(profile),
              "Load four floats at once with `vload4`, so that fewer instructions move more bytes.",
              "vector type"};
}

}  // namespace

bool has_room_to_improve(const Standing& standing) {
  const bool like_ours =
      !is_too_small(standing) && standing.seconds <= kNearOurs * standing.our_seconds;
  return !is_near_the_roof(standing) && !like_ours;
}

std::string comparison_with_best(const Standing& standing, std::optional<double> best_seconds) {
  if (!best_seconds)
    return "This is your first time on this device and at this size. The next run is compared with "
           "it.\n";
  const double ratio = *best_seconds / standing.seconds;
  const double milliseconds = 1e3 * *best_seconds;
  const std::string best = fmt::format("Your previous best: {:.{}f} ms.", milliseconds,
                                       milliseconds >= 100 ? 0
                                       : milliseconds >= 1 ? 2
                                                           : 3);
  if (std::abs(ratio - 1) <= std::max(kLeastChange, 2 * standing.spread))
    return best + " This run is the same, within the noise.\n";
  return ratio > 1
             ? fmt::format("{} This run is {:.2f}× as fast, and your new best.\n", best, ratio)
             : fmt::format("{} This run takes {:.2f}× as long.\n", best, 1 / ratio);
}

std::string next_step_for(const Standing& standing, const std::optional<AccessProfile>& profile) {
  std::string text =
      fmt::format("Yours reaches {:.0f}% of the roof, which is set by {}.",
                  100 * standing.roof_seconds / standing.seconds,
                  standing.memory_bound ? "memory bandwidth" : "the speed of arithmetic");
  if (is_near_the_roof(standing)) return text + " Little is left to gain on this device.\n";
  if (!has_room_to_improve(standing))
    return text + " That is about as fast as our fastest kernel, or faster.\n";
  if (is_too_small(standing)) {
    text += " At this size the launch itself takes much of the time, so try a larger --size.";
  } else if (standing.our_seconds > 0) {
    text += fmt::format(" The fastest of ours here, \"{}\", is {:.1f}× as fast.", standing.our_name,
                        standing.seconds / standing.our_seconds);
  }
  const std::optional<Step> step =
      profile ? (standing.on_cpu ? step_on_cpu : step_on_gpu)(*profile) : std::nullopt;
  if (!step) {
    return text +
           "\n\nNext step: the trace shows no clear waste. Try other sizes for the group, and for "
           "the part that each work-item computes. Change one thing at a time.\nMore: `workbook "
           "explain autotuning`\n";
  }
  return text + fmt::format(
                    "\n\nNext step on this {}: {}\nWhy: in the traced case ({}), {}.\nMore: "
                    "`workbook explain {}`\n",
                    standing.on_cpu ? "CPU" : "GPU", step->change, profile->case_name,
                    step->evidence, step->term);
}

}  // namespace workbook
