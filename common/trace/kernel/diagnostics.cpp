// Oclgrind's messages, put into a student's words. Stray accesses to global and local memory are
// left to the trace, which knows the arrays' names.
#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "trace/kernel/trace.hpp"
#include "verdict/text.hpp"

namespace workbook::trace {
namespace {

struct Translation {
  std::string_view start;
  std::string_view also;
  Kind kind;
  const char* message;  // {0} is the work-item
};

constexpr const char* kGarbageAdvice =
    "Private variables, local memory and outputs all start as garbage, not as zero. Write before "
    "you read.";

constexpr auto kTranslations = std::to_array<Translation>({
    {"Work-group divergence detected (barrier)", "Only ", Kind::barrier_divergence,
     "only {1} work-items of a group reach this barrier\n"
     "All of a group must reach it, or a GPU may hang. Do not return before it or put it under an "
     "if: guard the reads and writes instead."},
    {"Work-group divergence detected (barrier)", "", Kind::barrier_divergence,
     "{0} waits at this barrier while others of its group wait at another\n"
     "All of a group must reach the same barrier, with the same flags. Move it out of the branch "
     "or loop in which they differ."},
    {"Work-group divergence detected (async copy)", "", Kind::barrier_divergence,
     "the work-items of a group do not all make this copy with the same arguments\n"
     "An asynchronous copy belongs to the whole group, like a barrier."},
    {"Work-item finished without waiting", "", Kind::missing_wait,
     "{0} ends without waiting for an asynchronous copy\n"
     "The data is there only after wait_group_events."},
    {"Invalid wait event", "", Kind::missing_wait,
     "{0} waits for an event that belongs to no running copy"},
    {"Index (", "", Kind::out_of_bounds, "{0} uses index {2} in an array of {3}"},
    {"Invalid read of size", "private memory", Kind::out_of_bounds,
     "{0} reads outside a private array"},
    {"Invalid write of size", "private memory", Kind::out_of_bounds,
     "{0} writes outside a private array"},
    {"Invalid memory ", "aligned", Kind::portability,
     "{0} uses a pointer that is not aligned for its type\n"
     "A float4 must start at a multiple of 16 bytes, or a GPU faults. vload4 and vstore4 take any "
     "float's address."},
    {"Unaligned address", "", Kind::portability, "{0} uses an address that is not aligned"},
    {"Uninitialized value written", "", Kind::uninitialised,
     "{0} stores a value that comes from memory that nothing has set\n{4}"},
    {"Controlflow depends on uninit", "", Kind::uninitialised,
     "{0} makes a decision from a value that nothing has set\n{4}"},
    {"Uninitialized address", "", Kind::uninitialised,
     "{0} uses an index that nothing has set\n{4}"},
    {"Instruction depends on an uninit", "", Kind::uninitialised,
     "{0} uses an index that nothing has set\n{4}"},
});

// The number that follows the first `mark`, or 0.
long long number_after(std::string_view text, std::string_view mark) {
  const std::size_t at = text.find(mark);
  long long number = 0;
  if (at != std::string_view::npos) {
    std::from_chars(text.data() + at + mark.size(), text.data() + text.size(), number);
  }
  return number;
}

std::string item_in(std::string_view text, unsigned dimensions) {
  constexpr std::string_view kMark = "Global(";
  const std::size_t at = text.find(kMark);
  if (at == std::string_view::npos) return "a work-item";
  Ids ids{};
  const char* next = text.data() + at + kMark.size() - 1;
  const char* end = text.data() + text.size();
  for (std::size_t& id : ids) {
    if (next != end) next = std::from_chars(next + 1, end, id).ptr;
  }
  return "work-item " + describe(ids, dimensions);
}

// Unoptimised, `out[i].x = …` stores all of out[i], the lanes that are not yet set too.
bool stores_one_lane(const Trace& trace, int line) {
  for (std::size_t i = 0; i < trace.accesses.size(); ++i) {
    if (trace.loads_for_lane_store(i) && trace.accesses[i + 1].line == line) return true;
  }
  return false;
}

}  // namespace

std::optional<Finding> find_diagnostic(const Trace& trace, Kind kind) {
  for (const std::string& text : trace.diagnostics) {
    const auto* match =
        std::find_if(kTranslations.data(), kTranslations.data() + kTranslations.size(),
                     [&](auto& t) { return text.starts_with(t.start) && contains(text, t.also); });
    if (match == kTranslations.data() + kTranslations.size() || match->kind != kind) continue;
    const auto line = static_cast<int>(number_after(text, "At line "));
    if (text.starts_with("Uninitialized value written") && stores_one_lane(trace, line)) continue;
    const std::string share =
        fmt::format("{} of the {}", number_after(text, "Only "), number_after(text, "out of "));
    return Finding{
        .kind = kind,
        .message = fmt::format(fmt::runtime(match->message), item_in(text, trace.dimensions), share,
                               number_after(text, "Index ("), number_after(text, "array size ("),
                               kGarbageAdvice),
        .line = line};
  }
  return std::nullopt;
}

bool simulator_gave_up(const Trace& trace) {
  return std::any_of(trace.diagnostics.begin(), trace.diagnostics.end(),
                     [](const std::string& text) { return contains(text, "FATAL ERROR"); });
}

}  // namespace workbook::trace
