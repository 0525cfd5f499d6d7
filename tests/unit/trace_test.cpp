#include "trace/kernel/trace.hpp"

#include <gtest/gtest.h>

#include "first_race.hpp"
#include "random_text.hpp"
#include "trace/kernel/runtime/records.hpp"
#include "trace/recorder.hpp"

namespace workbook::trace {
namespace {

// Two groups of three work-items, and one array `a` of four floats.
Trace trace_of(std::vector<Access> accesses, Space space = Space::global) {
  Trace trace{
      .arrays = {
          {.name = "a", .argument = 0, .space = space, .block = 1, .bytes = 16, .element = 4}}};
  for (std::size_t i = 0; i < 6; ++i) trace.items.push_back({.global = {i, 0, 0}});
  for (Access& access : accesses) {
    access.group = access.item / 3;
    access.space = space;
    access.block = 1;
    access.size = 4;
  }
  trace.accesses = std::move(accesses);
  return trace;
}

bool races_by_definition(const Trace& trace) {
  for (const Access& a : trace.accesses) {
    for (const Access& b : trace.accesses) {
      const bool shared =
          a.address == b.address && (a.space == Space::global || a.group == b.group);
      const bool ordered = a.item == b.item || (a.group == b.group && a.phase != b.phase);
      if (shared && !ordered && (a.op != b.op || (a.op == Op::write && a.value != b.value)))
        return true;
    }
  }
  return false;
}

// In the order in which the tracer would run them: group by group, and barrier by barrier.
std::vector<Access> random_accesses(RandomText& random) {
  std::vector<Access> accesses;
  for (int step = 0; step < 2 * 2 * 3; ++step) {
    for (std::size_t count = random.below(3) == 0 ? 1 + random.below(2) : 0; count > 0; --count) {
      accesses.push_back({.item = step / 6 * 3 + step % 3,
                          .op = static_cast<Op>(random.below(2) * random.below(3)),
                          .address = static_cast<std::int64_t>(4 * random.below(2)),
                          .phase = step / 3 % 2,
                          .value = random.below(2)});
    }
  }
  return accesses;
}

TEST(Races, AreFoundExactlyWhereComparingEveryPairFindsOne) {
  RandomText random;
  int with_race = 0;
  constexpr int kRounds = 20'000;
  for (int round = 0; round < kRounds; ++round) {
    const Trace trace =
        trace_of(random_accesses(random), round % 2 == 0 ? Space::global : Space::local);
    ASSERT_EQ(find_race(trace).has_value(), races_by_definition(trace)) << "round " << round;
    with_race += races_by_definition(trace) ? 1 : 0;
  }
  EXPECT_GT(with_race, kRounds / 10);
  EXPECT_LT(with_race, kRounds * 9 / 10);
}

TEST(Races, NameBothWorkItemsAndTheFenceThatIsMissing) {
  const Finding race = find_race(trace_of({{.item = 0, .op = Op::write, .address = 8, .line = 3},
                                           {.item = 1, .address = 8, .barriers = 1, .line = 5}},
                                          Space::local))
                           .value();
  EXPECT_EQ(race.message.substr(0, race.message.find('\n')),
            "a race on a[2]: work-item 0 writes it on line 3, and work-item 1 reads it on line 5");
  EXPECT_NE(race.message.find("CLK_LOCAL_MEM_FENCE"), std::string::npos);
}

TEST(Races, PointToAtomicsWhereNoBarrierWouldHelp) {
  const auto says = [](std::vector<Access> accesses, Space space, const char* text) {
    return find_race(trace_of(std::move(accesses), space)).value().message.find(text) !=
           std::string::npos;
  };
  const Access read{.item = 0};
  const Access write{.item = 0, .op = Op::write};
  const Access atomic{.item = 0, .op = Op::atomic};
  const Access rival{.item = 1, .op = Op::atomic};
  for (const Space space : {Space::global, Space::local}) {
    EXPECT_TRUE(says({read, write, {.item = 1}, {.item = 1, .op = Op::write}}, space,
                     "with an atomic function"));
    EXPECT_TRUE(says({read, atomic, rival}, space, "atomic_or(p, 0)"));
    EXPECT_TRUE(says({atomic, rival, write}, space, "nothing to assign"));
  }
  EXPECT_TRUE(says({write, rival}, Space::global, "before the launch"));
  // A group's own counter, cleared before the counting or read after it.
  EXPECT_TRUE(says({write, atomic, rival}, Space::local, "Put a barrier"));
  EXPECT_TRUE(says({atomic, read, rival}, Space::local, "Put a barrier"));
}

TEST(Races, PointToABarrierWhereTwoUpdatesOfLocalMemoryAreStepsOfTheirOwn) {
  const auto rule_for = [](int line, std::uint32_t round) {
    const Access first{.item = 0, .line = 3, .instruction = 3};
    const Access second{.item = 1, .line = line, .instruction = line, .round = round};
    std::vector<Access> accesses{first, first, second, second};
    accesses[1].op = accesses[3].op = Op::write;
    return find_race(trace_of(accesses, Space::local)).value().rule;
  };
  EXPECT_EQ(rule_for(3, 0), "race-lost-update");
  EXPECT_EQ(rule_for(3, 1), "race-between-turns");
  EXPECT_EQ(rule_for(5, 0), "race-missing-barrier");
}

TEST(Races, QuoteThePlainAccessBesideAnAtomicOne) {
  const Trace trace = trace_of({{.item = 0, .line = 4}, {.item = 1, .op = Op::atomic, .line = 9}});
  EXPECT_EQ(find_race(trace).value().line, 4);
}

TEST(Waits, AreNamedBeforeTheRaceThatALockSeemsToCause) {
  Trace trace = trace_of({{.item = 0, .op = Op::write}, {.item = 1}});
  trace.faults = {{.kind = runtime::WB_WAITED, .line = 7, .access = trace.accesses[1]}};
  const Finding wait = find_mistake(trace).value();
  EXPECT_EQ(wait.kind, Kind::deadlock);
  EXPECT_EQ(wait.line, 7);
}

TEST(StrayAccess, IsFoundAtBothEndsAndNotInside) {
  EXPECT_FALSE(find_stray_access(trace_of({{.address = 0}, {.address = 12}})));
  EXPECT_TRUE(find_stray_access(trace_of({{.address = -4}}))
                  .value()
                  .message.starts_with("work-item 0 reads a[-1], but a has only 4"));
  EXPECT_TRUE(find_stray_access(trace_of({{.address = 16}}))
                  .value()
                  .message.starts_with("work-item 0 reads a[4]"));
}

TEST(Past, HoldsExactlyWhatWasAdded) {
  RandomText random;
  for (int round = 0; round < RandomText::kRounds; ++round) {
    std::array<Past, 2> halves;
    std::set<std::size_t> added;
    for (std::size_t count = random.below(16); count > 0; --count) {
      const std::size_t id = random.below(8);
      halves[random.below(2)].add(id);
      added.insert(id);
    }
    halves[0].add(halves[1]);
    for (std::size_t id = 0; id < 9; ++id) ASSERT_EQ(halves[0].contains(id), added.contains(id));
  }
}

TEST(Poison, FillsAnyLengthAndDiffersByVariant) {
  std::array<std::uint32_t, 4> words{};
  poison(words.data(), 12, 1);
  EXPECT_EQ(words, (std::array{poison_word(1), poison_word(1), poison_word(1), std::uint32_t{0}}));
  EXPECT_NE(poison_word(1), poison_word(2));
  EXPECT_TRUE(is_poison(words[2]));
  EXPECT_FALSE(is_poison(words[2] + 1));
}

}  // namespace
}  // namespace workbook::trace
