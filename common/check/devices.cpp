#include "check/devices.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "check/session.hpp"
#include "trace/recorder/script.hpp"

namespace workbook::check {
namespace {

// Kernels' limits fall on one large device and rise on the other, so that no kernel's limit is safe
// for another kernel. As on real devices, they need not be powers of two.
trace::DeviceTraits large_device() {
  return {.group_items = 1024,
          .kernel_items = {1024, 448, 320},
          .preferred_multiple = 64,
          .base_alignment_bits = 4096,
          .row_step = 128,
          .compute_units = 60,
          .calls_back_at_once = true};
}

trace::DeviceTraits other_large_device() {
  return {.group_items = 512,
          .kernel_items = {272, 336, 400},
          .preferred_multiple = 16,
          .base_alignment_bits = 32768,
          .row_step = 64,
          .compute_units = 22};
}

trace::DeviceTraits small_device() {
  return {.group_items = 128,
          .kernel_items = {64, 32},
          .preferred_multiple = 1,
          .base_alignment_bits = 2048,
          .row_step = 1,
          .compute_units = 6,
          .calls_back_at_once = true};
}

struct Rotation {
  bool is_kept = false;
  bool has_small_device = true;
  std::size_t small_cases = 0;  // Those that have called the answer.
  std::size_t large_cases = 0;

  // Of the current case.
  bool is_large = false;
  bool has_called = false;
  bool called_back = false;
  std::vector<std::string> shown{};
};

Rotation& rotation() {
  static Rotation the_rotation;
  return the_rotation;
}

void note_shown(const trace::ShownTrait& trait) {
  Rotation& now = rotation();
  now.called_back = now.called_back || trait.query.empty();
  const std::string words =
      trait.query.empty()
          ? "a callback runs at once, inside clSetEventCallback"
          : fmt::format("{}{}{} is {}", trait.query, trait.kernel.empty() ? "" : " of ",
                        trait.kernel, trait.value);
  if (std::count(now.shown.begin(), now.shown.end(), words) > 0) return;
  now.shown.push_back(words);
  std::string all;
  for (const std::string& one : now.shown) all += (all.empty() ? "" : " and ") + one;
  describe_device("on a device where " + all);
}

// A size that is cut down to the wrong limit shows only in a large case on a large device.
trace::DeviceTraits traits_for(const Rotation& now) {
  constexpr std::array kOthers = {large_device, small_device, other_large_device};
  constexpr std::array kForLargeCases = {other_large_device, large_device, small_device};
  const std::size_t turn = now.small_cases % (kOthers.size() + 1);
  if (!now.is_large && turn == 0) return {};
  trace::DeviceTraits traits = now.is_large
                                   ? kForLargeCases.at(now.large_cases % kForLargeCases.size())()
                                   : kOthers.at(turn - 1)();
  if (!now.has_small_device && traits.group_items < trace::kMostGroupItems) {
    traits.group_items = trace::kMostGroupItems;
    traits.kernel_items = {trace::kMostGroupItems};
  }
  traits.on_shown = note_shown;
  return traits;
}

}  // namespace

void keep_device(trace::DeviceTraits traits) {
  rotation().is_kept = true;
  if (traits.calls_back_at_once) traits.on_shown = note_shown;
  trace::play_traits(std::move(traits));
}

void leave_out_small_devices() {
  rotation().has_small_device = false;
}

bool called_back_at_once() {
  return rotation().called_back;
}

void detail::reset_devices() {
  rotation() = {};
}

void detail::choose_device_for_case(bool is_large) {
  Rotation& now = rotation();
  if (std::exchange(now.has_called, false)) ++(now.is_large ? now.large_cases : now.small_cases);
  now.is_large = is_large;
  now.called_back = false;
  now.shown.clear();
  if (!now.is_kept) trace::play_traits(traits_for(now));
}

void detail::note_call_on_device() {
  rotation().has_called = true;
}

}  // namespace workbook::check
