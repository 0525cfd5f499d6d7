#include "trace/kernel/ordering.hpp"

#include <gtest/gtest.h>

namespace workbook::trace {
namespace {

// Writes down a launch as the prelude for C11 atomics would make it. Groups have two work-items, and
// the one array has the data in element 0, and two counters after it.
class Script {
 public:
  Script& by(int item) {
    if (item / 2 != item_ / 2) phase_ = 0;
    item_ = item;
    return *this;
  }
  Script& barrier() {
    ++phase_;
    return *this;
  }
  Script& write() { return add(Op::write, 0); }
  Script& read() { return add(Op::read, 0); }
  Script& old_update() { return add(Op::atomic, 1); }
  Script& call(Deed deed, Order order, Scope scope = Scope::device, int counter = 1) {
    if (deed < Deed::global_fence) add(deed == Deed::store ? Op::write : Op::atomic, counter);
    return mark(static_cast<int>(order) + 5 * static_cast<int>(scope) +
                25 * static_cast<int>(deed));
  }
  Script& plays(int group) { return mark(125 + group); }

  [[nodiscard]] Trace trace() const {
    SimulatedLaunch launch{.accesses = accesses_};
    for (std::size_t i = 0; i < 6; ++i) launch.items.push_back({{i}, {i % 2}, {i / 2}});
    return make_trace(launch, {{.name = "a", .argument = 0, .block = 1, .bytes = 12, .element = 4}},
                      1);
  }
  [[nodiscard]] bool races() const { return find_race(trace()).has_value(); }

 private:
  Script& add(Op op, std::int64_t element, int block = 1, std::size_t bytes = 12) {
    accesses_.push_back({.item = item_,
                         .group = item_ / 2,
                         .op = op,
                         .block = block,
                         .block_size = bytes,
                         .address = 4 * element,
                         .size = 4,
                         .phase = phase_,
                         .barriers = phase_,
                         .instruction = static_cast<int>(accesses_.size())});
    return *this;
  }
  Script& mark(int code) { return add(Op::read, code, 2, kMarkBytes); }

  std::vector<Access> accesses_;
  int item_ = 0;
  int phase_ = 0;
};

Script released() {
  return Script().write().call(Deed::update, Order::release);
}

bool races_with_reader(Script script) {
  return script.by(4).call(Deed::load, Order::acquire).read().races();
}

TEST(C11Order, TakesAReleaseAndAnAcquireThatHoldEachOther) {
  constexpr std::array kOrders = {Order::relaxed, Order::acquire, Order::release, Order::acq_rel,
                                  Order::seq_cst};
  for (const Order first : kOrders) {
    for (const Order second : kOrders) {
      const bool linked =
          first >= Order::release && second != Order::relaxed && second != Order::release;
      const auto races = [&](int reader, Scope scope) {
        Script script = Script().write().call(Deed::update, first, scope);
        return script.by(reader).call(Deed::update, second, scope).read().races();
      };
      EXPECT_EQ(races(2, Scope::device), !linked);
      EXPECT_EQ(races(1, Scope::work_group), !linked);
      EXPECT_TRUE(races(2, Scope::work_group));
    }
  }
}

TEST(C11Order, IsPassedOnByAnUpdateAndEndedByAStore) {
  EXPECT_FALSE(races_with_reader(released().by(2).call(Deed::update, Order::relaxed)));
  EXPECT_TRUE(races_with_reader(released().by(2).call(Deed::store, Order::relaxed)));
}

TEST(C11Order, NeedsTheSameCounter) {
  EXPECT_TRUE(
      races_with_reader(Script().write().call(Deed::update, Order::release, Scope::device, 2)));
}

TEST(C11Order, ReachesTheRestOfAGroupOnlyThroughABarrier) {
  EXPECT_TRUE(races_with_reader(Script().write().by(1).call(Deed::update, Order::release)));
  EXPECT_FALSE(
      races_with_reader(Script().write().barrier().by(1).call(Deed::update, Order::release)));
  const Script acquired = released().by(2).call(Deed::load, Order::acquire);
  EXPECT_TRUE(Script(acquired).by(3).read().races());
  EXPECT_FALSE(Script(acquired).barrier().by(3).read().races());
}

TEST(C11Order, ComesFromAFenceForTheRightMemoryOnTheRightSide) {
  const auto fenced = [](Deed fence) {
    Script script = Script().write().barrier().by(1).call(fence, Order::release);
    return script.call(Deed::update, Order::relaxed);
  };
  EXPECT_FALSE(races_with_reader(fenced(Deed::global_fence)));
  EXPECT_TRUE(races_with_reader(fenced(Deed::local_fence)));
  EXPECT_TRUE(races_with_reader(Script()
                                    .write()
                                    .call(Deed::update, Order::relaxed)
                                    .call(Deed::global_fence, Order::release)));
}

TEST(C11Order, GivesTheOldFunctionsTheScopeOfAGroup) {
  EXPECT_FALSE(Script().plays(0).old_update().by(1).old_update().races());
  EXPECT_TRUE(Script().plays(0).old_update().by(2).old_update().races());
  // Without a mark, the kernel is one of OpenCL 1.2.
  EXPECT_FALSE(Script().old_update().by(2).old_update().races());
}

TEST(C11Order, NamesAWorkItemByTheIdThatItPlayed) {
  const Trace trace = Script().by(1).plays(2).write().trace();
  ASSERT_EQ(trace.accesses.size(), 1U);
  EXPECT_EQ(trace.who(trace.accesses.front()), "work-item 5");
}

}  // namespace
}  // namespace workbook::trace
