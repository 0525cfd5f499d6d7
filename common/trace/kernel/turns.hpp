/// \file
/// Whose turn it is under Oclgrind. Only the plugin includes this.
///
/// Left alone, Oclgrind takes each work-item to its next barrier before it starts another. Then no
/// compare-and-swap fails, no lock is found taken, and a counter hands out its numbers in the order
/// of the ids. So in every other group, a work-item is held up after each of its atomic operations,
/// while the last one that can run has its whole turn. The groups in between keep Oclgrind's order,
/// which shows a work-item that waits for a later one. A kernel without atomics is not affected.
#pragma once

// These have no include guards, so the plugin gets them from here.
#include <oclgrind/KernelInvocation.h>
#include <oclgrind/WorkGroup.h>
#include <oclgrind/WorkItem.h>

#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "trace/kernel/simulator_link.hpp"

namespace workbook::trace {

class Turns {
 public:
  Turns(const oclgrind::KernelInvocation* launch, const oclgrind::WorkGroup* group)
      // Oclgrind's own debugger switches work-items through the same cast.
      : launch_(const_cast<oclgrind::KernelInvocation*>(launch)),
        group_(group),
        sides_(group->getGroupSize()),
        size_(sides_.x * sides_.y * sides_.z),
        reliefs_left_(kReliefsPerItem * size_) {}

  /// Call it when the instruction that made the access has ended. It marks an access that waits.
  void after(const oclgrind::WorkItem* item, Access& access) {
    const Place place{access.space, access.block, access.address};
    if (access.op == Op::atomic) atomics_.insert(place);
    if (atomics_.empty()) return;
    count_poll(item, place, access.value);

    if (atomics_.contains(place) &&
        polls_ >= (someone_waited_ ? kPollsAfterAWait : kPollsOfAWait)) {
      relieve(item, access);
    } else if (access.op == Op::atomic && access.group % 2 == 0 && !someone_waited_ &&
               item == group_->getNextWorkItem()) {
      // Oclgrind comes back by itself, since it always picks the first that can run.
      for (std::size_t other = size_ - 1; other > index_of(item); --other) {
        if (hand_to(other)) break;
      }
    }
  }

 private:
  using Place = std::tuple<Space, int, std::int64_t>;

  // So many accesses to an atomic element, with nothing new in between, are a wait.
  static constexpr int kPollsOfAWait = 10'000;
  static constexpr int kPollsAfterAWait = 4;
  // A loop that goes on although all the others have had their turns is left to run away.
  static constexpr std::size_t kReliefsPerItem = 4;

  // A loop that comes to a new element or a new value is getting somewhere.
  void count_poll(const oclgrind::WorkItem* item, const Place& place, std::size_t value) {
    if (std::exchange(poller_, item) != item) seen_.clear();
    const auto [entry, is_new] = seen_.try_emplace(place, value);
    if (is_new || std::exchange(entry->second, value) != value) {
      polls_ = 0;
    } else if (atomics_.contains(place)) {
      ++polls_;
    }
  }

  // Lets the next work-item run. If the launch then ends, this one was waiting for another.
  void relieve(const oclgrind::WorkItem* item, Access& access) {
    polls_ = 0;
    for (std::size_t step = 1; step < size_ && reliefs_left_ > 0; ++step) {
      if (!hand_to((index_of(item) + step) % size_)) continue;
      --reliefs_left_;
      access.waits = someone_waited_ = true;
      return;
    }
  }

  [[nodiscard]] std::size_t index_of(const oclgrind::WorkItem* item) const {
    const oclgrind::Size3 id = item->getLocalID();
    return (id.z * sides_.y + id.y) * sides_.x + id.x;
  }

  // False if that work-item has ended, or is at a barrier.
  bool hand_to(std::size_t index) {
    oclgrind::Size3 id(index, sides_);
    if (group_->getWorkItem(id)->getState() != oclgrind::WorkItem::READY) return false;
    // Oclgrind wants the global id without the launch's offset.
    for (unsigned d = 0; d < 3; ++d) id[d] += group_->getGroupID()[d] * launch_->getLocalSize()[d];
    return launch_->switchWorkItem(id);
  }

  oclgrind::KernelInvocation* launch_;
  const oclgrind::WorkGroup* group_;
  oclgrind::Size3 sides_;
  std::size_t size_;
  std::size_t reliefs_left_;
  std::set<Place> atomics_;            // Where the group has made atomic operations.
  std::map<Place, std::size_t> seen_;  // What the poller has met since it began to run.
  const oclgrind::WorkItem* poller_ = nullptr;
  int polls_ = 0;
  bool someone_waited_ = false;
};

}  // namespace workbook::trace
