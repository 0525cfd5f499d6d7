// The Oclgrind plugin. It includes only those Oclgrind headers that do not need LLVM's.
#include <oclgrind/Context.h>
#include <oclgrind/Memory.h>
#include <oclgrind/Plugin.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <map>
#include <memory>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "trace/kernel/simulator_link.hpp"
#include "trace/kernel/turns.hpp"

namespace workbook::trace {
namespace {

using oclgrind::Memory;
using oclgrind::WorkGroup;
using oclgrind::WorkItem;

// Far beyond any small case, in which a busy work-item executes some 50,000 instructions.
constexpr long kMostInstructionsPerItem = 2'000'000;
constexpr std::size_t kMostDiagnostics = 200;
constexpr std::uint32_t kLocalFence = 1;
constexpr std::uint32_t kGlobalFence = 2;

SimulatorLink shared;

Ids ids_of(const oclgrind::Size3& size) {
  return {size.x, size.y, size.z};
}

bool debugged() {
  static const bool interactive = std::getenv("OCLGRIND_INTERACTIVE") != nullptr;
  return interactive;
}

// Oclgrind 21.10 takes one lane number in a shuffle for "undefined", so that part of a float16's
// `.hi` or `.odd` seems unset. It is 11 with LLVM 14, and near that with the others.
bool picks_a_high_lane(std::string_view instruction) {
  const std::size_t start = instruction.find("= shufflevector ");
  if (start == std::string_view::npos) return false;
  const std::string_view line = instruction.substr(start, instruction.find('\n', start) - start);
  const std::string_view mask = line.substr(line.rfind('<'));
  constexpr std::array kLanes{"i32 9", "i32 10", "i32 11", "i32 12"};
  return std::any_of(kLanes.begin(), kLanes.end(),
                     [&](const char* lane) { return mask.find(lane) != std::string_view::npos; });
}

bool is_about_garbage(std::string_view message) {
  return message.substr(0, message.find('\n')).find("ninitialized") != std::string_view::npos;
}

// Tells the turns of loops apart, so that a work-item which skips an access in one turn does not
// seem to make its next one beside the others. It comes back to a basic block at the end of each
// turn, and of each call; the accesses that it has made since then get that block and the count.
class Route {
 public:
  void enter(const llvm::BasicBlock* block) {
    const auto visit = std::find_if(visits_.begin(), visits_.end(),
                                    [&](const Visit& earlier) { return earlier.block == block; });
    if (visit == visits_.end()) return visits_.push_back({block, accesses_.size()});
    const std::size_t mark = std::hash<const void*>{}(block)*kMixer + ++visit->returns;
    for (; visit->accesses_before < accesses_.size(); ++visit->accesses_before) {
      std::size_t& round = shared.launch.accesses[accesses_[visit->accesses_before]].round;
      round = (round + mark) * kMixer;
      round ^= round >> 29;
    }
    visits_.erase(visit + 1, visits_.end());
  }

  [[nodiscard]] bool is_in(const llvm::BasicBlock* block) const {
    return !visits_.empty() && visits_.back().block == block;
  }

  void note_next_access() { accesses_.push_back(shared.launch.accesses.size()); }

 private:
  static constexpr auto kMixer = static_cast<std::size_t>(0x9E37'79B9'7F4A'7C15);

  struct Visit {
    const llvm::BasicBlock* block = nullptr;
    std::size_t accesses_before = 0;
    std::size_t returns = 0;
  };

  std::vector<Visit> visits_;
  std::vector<std::size_t> accesses_;
};

class Tracer : public oclgrind::Plugin {
 public:
  using Plugin::Plugin;

  // Oclgrind then runs one group at a time, always in the same order.
  [[nodiscard]] bool isThreadSafe() const override { return false; }

  void kernelBegin(const oclgrind::KernelInvocation* launch) override {
    launch_ = launch;
    shared.launch = {};
    instructions_.clear();
    group_ = -1;
  }

  void workGroupBegin(const WorkGroup* group) override {
    ++group_;
    barriers_ = local_phase_ = global_phase_ = 0;
    indexes_.clear();
    routes_.clear();
    current_ = nullptr;
    // The launch's items stay in the order of their ids, whichever runs first.
    const oclgrind::Size3 sides = group->getGroupSize();
    for (std::size_t i = 0; i < sides.x * sides.y * sides.z; ++i)
      index_of(group->getWorkItem(oclgrind::Size3(i, sides)));
    // In the debugger, the student chooses who runs.
    if (!debugged()) turns_.emplace(launch_, group);
  }

  void workGroupBarrier(const WorkGroup* /*group*/, std::uint32_t fences) override {
    ++barriers_;
    if ((fences & kLocalFence) != 0) ++local_phase_;
    if ((fences & kGlobalFence) != 0) ++global_phase_;
  }

  void instructionExecuted(const WorkItem* item, const llvm::Instruction* instruction,
                           const oclgrind::TypedValue& result) override {
    const int index = follow(item);
    if (result.num > 1 && !misjudges_garbage_ && vector_steps_.insert(instruction).second)
      misjudges_garbage_ = picks_a_high_lane(text_of(instruction));
    if (std::exchange(accessed_, false) && turns_)
      turns_->after(item, shared.launch.accesses.back());
    if (++instructions_[index] < kMostInstructionsPerItem) return;
    const int line = source_of(instruction).line;
    if (line > 0 || instructions_[index] > 2 * kMostInstructionsPerItem) {
      shared.on_runaway(shared.launch.items[index], line);
    }
  }

  void memoryAllocated(const Memory* memory, std::size_t address, std::size_t /*size*/,
                       cl_mem_flags /*flags*/, const std::uint8_t* /*data*/) override {
    if (memory->getAddressSpace() == oclgrind::AddrSpaceGlobal) {
      shared.newest_block = static_cast<int>(memory->extractBuffer(address));
    }
  }

  void memoryLoad(const Memory* memory, const WorkItem* item, std::size_t address,
                  std::size_t size) override {
    record(memory, item, Op::read, address, size, nullptr);
  }
  void memoryLoad(const Memory* memory, const WorkGroup* /*group*/, std::size_t address,
                  std::size_t size) override {
    record(memory, nullptr, Op::read, address, size, nullptr);
  }
  void memoryStore(const Memory* memory, const WorkItem* item, std::size_t address,
                   std::size_t size, const std::uint8_t* data) override {
    record(memory, item, Op::write, address, size, data);
  }
  void memoryStore(const Memory* memory, const WorkGroup* /*group*/, std::size_t address,
                   std::size_t size, const std::uint8_t* data) override {
    record(memory, nullptr, Op::write, address, size, data);
  }
  // Every atomic operation loads, and all but a failed swap then store. The two are one access.
  void memoryAtomicLoad(const Memory* memory, const WorkItem* item, oclgrind::AtomicOp op,
                        std::size_t address, std::size_t size) override {
    record(memory, item, Op::atomic, address, size, nullptr);
    if (!accessed_) return;
    std::uint32_t found = 0;
    if (memory->isAddressValid(address, size))
      std::memcpy(&found, memory->getPointer(address), sizeof found);
    shared.launch.accesses.back().value = found;
    shared.launch.accesses.back().missed = op == oclgrind::AtomicCmpXchg;
    shared.launch.accesses.back().replaces = op == oclgrind::AtomicXchg;
  }
  void memoryAtomicStore(const Memory* /*memory*/, const WorkItem* /*item*/,
                         oclgrind::AtomicOp /*op*/, std::size_t /*address*/,
                         std::size_t /*size*/) override {
    if (accessed_) shared.launch.accesses.back().missed = false;
  }

  void log(oclgrind::MessageType type, const char* message) override {
    if (type == oclgrind::DEBUG) {
      echo_ = message;
    } else if (misjudges_garbage_ && is_about_garbage(message)) {
      shared.launch.garbage_in_doubt = true;
    } else if (shared.launch.diagnostics.size() < kMostDiagnostics) {
      shared.launch.diagnostics.emplace_back(message);
    }
  }

 private:
  struct Source {
    int number = 0;
    int line = 0;
  };

  int index_of(const WorkItem* item) {
    if (item == current_) return current_index_;
    const auto [entry, is_new] = indexes_.try_emplace(item, shared.launch.items.size());
    if (is_new) {
      shared.launch.items.push_back({ids_of(item->getGlobalID()), ids_of(item->getLocalID()),
                                     ids_of(item->getWorkGroup()->getGroupID())});
      instructions_.push_back(0);
    }
    current_ = item;
    route_ = &routes_[item];
    return current_index_ = entry->second;
  }

  // Brings the work-item's route up to date, and returns its index.
  int follow(const WorkItem* item) {
    const int index = index_of(item);
    const llvm::BasicBlock* block = item->getCurrentBlock();
    if (!route_->is_in(block)) route_->enter(block);
    return index;
  }

  // Only LLVM knows an instruction and its line, so have Oclgrind describe it, and listen to the
  // echo. Under Oclgrind's debugger, the echo would be printed too.
  std::string text_of(const llvm::Instruction* instruction) {
    if (debugged()) return "";
    oclgrind::Context::Message message(oclgrind::DEBUG, m_context);
    message << instruction;
    message.send();
    return echo_;
  }

  Source source_of(const llvm::Instruction* instruction) {
    const auto [entry, is_new] =
        sources_.try_emplace(instruction, Source{static_cast<int>(sources_.size())});
    if (is_new) {
      const std::string text = text_of(instruction);
      constexpr std::string_view kMark = "At line ";
      const std::size_t at = text.find(kMark);
      if (at != std::string::npos) entry->second.line = std::stoi(text.substr(at + kMark.size()));
    }
    return entry->second;
  }

  void record(const Memory* memory, const WorkItem* item, Op op, std::size_t address,
              std::size_t size, const std::uint8_t* data) {
    if (memory->getAddressSpace() == oclgrind::AddrSpacePrivate) return;
    const bool local = memory->getAddressSpace() == oclgrind::AddrSpaceLocal;
    // A negative index lands at the far end of the block before.
    const std::size_t half_block = memory->extractOffset(~std::size_t{0}) / 2;
    const std::size_t middle = address + half_block;
    const std::size_t start = middle - memory->extractOffset(middle);
    const std::string_view bytes(reinterpret_cast<const char*>(data), data != nullptr ? size : 0);
    const int index = item != nullptr ? follow(item) : Access::kWholeGroup;
    const Source source = item != nullptr ? source_of(item->getCurrentInstruction()) : Source{};
    if (item != nullptr) route_->note_next_access();
    accessed_ = item != nullptr;
    shared.launch.accesses.push_back({
        .item = index,
        .group = group_,
        .space = local ? Space::local : Space::global,
        .op = op,
        .block = static_cast<int>(memory->extractBuffer(start)),
        .block_size = memory->isAddressValid(start) ? memory->getBuffer(start)->size : 0,
        .address = static_cast<std::int64_t>(address - start),
        .size = static_cast<int>(size),
        .phase = local ? local_phase_ : global_phase_,
        .barriers = barriers_,
        .line = source.line,
        .value = std::hash<std::string_view>{}(bytes),
        .instruction = source.number,
    });
  }

  std::unordered_map<const WorkItem*, int> indexes_;
  std::unordered_map<const WorkItem*, Route> routes_;
  // The recorder never lets a program go, so no two instructions share an address.
  std::unordered_map<const llvm::Instruction*, Source> sources_;
  std::unordered_set<const llvm::Instruction*> vector_steps_;
  // It stays set, since a buffer carries the false garbage on to the next launch.
  bool misjudges_garbage_ = false;
  std::vector<long> instructions_;
  std::string echo_;
  const oclgrind::KernelInvocation* launch_ = nullptr;
  std::optional<Turns> turns_;
  bool accessed_ = false;  // Whether the running instruction made the latest access.
  const WorkItem* current_ = nullptr;
  Route* route_ = nullptr;
  int current_index_ = 0;
  int group_ = -1;
  int barriers_ = 0;
  int local_phase_ = 0;
  int global_phase_ = 0;
};

std::map<oclgrind::Context*, std::unique_ptr<Tracer>> tracers;

}  // namespace

extern "C" {

SimulatorLink* workbook_simulator_link() {
  return &shared;
}

// NOLINTBEGIN(readability-identifier-naming): Oclgrind looks these two up by name.
bool initializePlugins(oclgrind::Context* context) {
  tracers[context] = std::make_unique<Tracer>(context);
  context->registerPlugin(tracers[context].get());
  return true;
}

void releasePlugins(oclgrind::Context* context) {
  context->unregisterPlugin(tracers[context].get());
  tracers.erase(context);
}
// NOLINTEND(readability-identifier-naming)
}

}  // namespace workbook::trace
