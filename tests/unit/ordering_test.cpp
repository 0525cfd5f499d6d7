#include "trace/kernel/ordering.hpp"

#include <gtest/gtest.h>
#include "first_race.hpp"

namespace workbook::trace {
namespace {

// Writes down a launch as the tracer would make it. Groups have two work-items, and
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
  Script& call(Deed deed, Order order, Scope scope = Scope::device, int counter = 1) {
    add(Op::atomic, counter);
    steps_.push_back({accesses_.size() - 1, accesses_.back(), deed, order, scope});
    if (deed == Deed::local_fence)
      steps_.back().access = {.item = item_, .group = item_ / 2, .space = Space::local};
    if (steps_.back().is_fence()) accesses_.pop_back();
    return *this;
  }
  Script& old_update() { return call(Deed::update, AtomicStep().order, AtomicStep().scope); }

  [[nodiscard]] Trace trace() const {
    Trace trace{.arrays = {{.name = "a", .argument = 0, .block = 1, .bytes = 12, .element = 4}},
                .accesses = accesses_};
    for (std::size_t i = 0; i < 6; ++i) trace.items.push_back({{i}, {i % 2}, {i / 2}});
    trace.ordering = std::make_shared<const Ordering>(steps_, trace);
    return trace;
  }
  [[nodiscard]] bool races() const { return find_race(trace()).has_value(); }

 private:
  Script& add(Op op, std::int64_t element) {
    accesses_.push_back({.item = item_,
                         .group = item_ / 2,
                         .op = op,
                         .block = 1,
                         .address = 4 * element,
                         .size = 4,
                         .phase = phase_,
                         .barriers = phase_,
                         .instruction = static_cast<int>(accesses_.size())});
    return *this;
  }

  std::vector<Access> accesses_;
  std::vector<AtomicStep> steps_;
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
  EXPECT_FALSE(Script().old_update().by(1).old_update().races());
  EXPECT_TRUE(Script().old_update().by(2).old_update().races());
}

}  // namespace
}  // namespace workbook::trace
