#include "check/host.hpp"

#include <algorithm>
#include <map>

#include "check/check.hpp"
#include "check/session.hpp"
#include "text/text.hpp"

// Where `workbook debug` has the debugger stop, just before the call that goes wrong.
extern "C" void workbook_debugged_call() {
  [[maybe_unused]] static volatile int calls = 0;  // Keeps an optimiser from dropping the call.
  calls = calls + 1;
}

namespace workbook::check {
namespace {

Recording& latest() {
  static Recording recording;
  return recording;
}

Field current_exception() {
  try {
    throw;
  } catch (const cl::Error& error) {
    return {"what", ocl::Error(error.err(), error.what(), ocl::usual_cause(error.err())).what()};
  } catch (const std::exception& error) {
    return {"what", shorten(error.what(), 600)};
  } catch (...) {
    return {"unknown", ""};
  }
}

// Why `later` waits for `other`, if it does so with no command between them; otherwise null.
const char* direct_link(const Command& other, const Command& later) {
  if (std::count(later.wait_list.begin(), later.wait_list.end(), other.id) > 0)
    return "{} has {} in its wait list";
  if (other.queue != later.queue) return nullptr;
  if (later.in_order) return "{} comes after {} in an in-order queue";
  const bool waits_for_all = later.wait_list.empty() &&
                             (later.type == CL_COMMAND_BARRIER || later.type == CL_COMMAND_MARKER);
  return waits_for_all || other.type == CL_COMMAND_BARRIER ? "{} comes after {} in its queue"
                                                           : nullptr;
}

// The call by which the host waited for `earlier` before it enqueued `later`, or null.
const trace::ApiCall* host_wait_between(const Command& earlier, const Command& later) {
  for (const trace::ApiCall& made : latest().calls) {
    if (made.commands.end <= later.id &&
        std::count(made.saw.begin(), made.saw.end(), earlier.id) > 0)
      return &made;
  }
  return nullptr;
}

// The links that lead back from `later` to `earlier`, one on each line.
std::string links_between(const Command& earlier, const Command& later) {
  std::string links;
  for (const Command* at = &later; at->id != earlier.id;) {
    const std::vector<Command>& all = latest().commands;
    const auto before = std::find_if(all.begin(), all.end(), [&](const Command& other) {
      return other.id < at->id && (other.id == earlier.id || other.behind.contains(earlier.id)) &&
             direct_link(other, *at) != nullptr;
    });
    if (before == all.end()) break;
    const Command& next = before->id == earlier.id ? earlier : *before;
    links += "\n    " + fmt::format(fmt::runtime(direct_link(next, *at)), at->name, next.name);
    at = &next;
  }
  return links;
}

}  // namespace

detail::AnswerScope::AnswerScope(Returns returns) : returns_(returns) {
  stop_if_failed();
  report({ReportEntry::Type::step});
  if (in_debugged_case()) workbook_debugged_call();
  note_call_on_device();
  trace::begin_answer();
}

detail::AnswerScope::~AnswerScope() {
  latest() = trace::end_answer(returns_ == Returns::early);
  case_record::note_calls(latest());
}

void detail::stop_for_exception() {
  stop_if_failed();
  stop(finding_for("throws", {current_exception()}));
}

void detail::end_call() {
  judge_read_only_data();
  stop_if_failed();
}

const Recording& last_call() {
  return latest();
}

std::vector<NumberedCall> numbered_calls() {
  std::map<std::string, int> seen;
  std::vector<NumberedCall> calls;
  calls.reserve(last_call().calls.size());
  for (const trace::ApiCall& made : last_call().calls)
    calls.push_back({made.name, ++seen[made.name], made.code});
  return calls;
}

testing::AssertionResult launched(std::string_view kernel_name) {
  if (!last_call().launches(kernel_name).empty()) return testing::AssertionSuccess();
  return failure(finding_for("never-launched", {{"kernel", kernel_name}}));
}

testing::AssertionResult launched(std::string_view kernel_name, int times) {
  const std::size_t count = last_call().launches(kernel_name).size();
  if (count == 0 && times > 0) return launched(kernel_name);
  if (count == static_cast<std::size_t>(times)) return testing::AssertionSuccess();
  return failure(finding_for(
      "launch-count",
      {{"kernel", kernel_name}, {"times", count_of(count, "time")}, {"expected", times}}));
}

testing::AssertionResult used_no_thread() {
  for (const trace::ApiCall& made : last_call().calls) {
    if (!made.on_own_thread) continue;
    return failure(at_call(finding_for("own-thread", {{"call", made.name}}), made.frames));
  }
  return testing::AssertionSuccess();
}

testing::AssertionResult never_blocked() {
  for (const trace::ApiCall& made : last_call().calls) {
    if (!made.blocked) continue;
    return failure(at_call(finding_for("host-blocks", {{"call", made.name}}), made.frames));
  }
  return testing::AssertionSuccess();
}

testing::AssertionResult runs_before(const Command& first, const Command& second) {
  if (second.past.contains(first.id)) return testing::AssertionSuccess();
  case_record::note_edge(first, second, true);
  return failure(
      at_call(finding_for("order-not-certain", {{"later", second.name}, {"earlier", first.name}}),
              second.frames));
}

testing::AssertionResult may_overlap(const Command& a, const Command& b) {
  const Command& earlier = a.id < b.id ? a : b;
  const Command& later = a.id < b.id ? b : a;
  // The cases with late callbacks show whether the order is the answer's doing.
  if (!later.behind.contains(earlier.id) || called_back_at_once())
    return testing::AssertionSuccess();
  case_record::note_edge(earlier, later, false);
  const trace::ApiCall* wait = host_wait_between(earlier, later);
  Fields fields = {{"later", later.name}, {"earlier", earlier.name}};
  if (wait != nullptr) {
    fields.emplace_back("call", wait->name);
    return failure(at_call(finding_for("host-prevents-overlap", fields), wait->frames));
  }
  fields.emplace_back("links", links_between(earlier, later));
  return failure(at_call(finding_for("order-prevents-overlap", fields), later.frames));
}

}  // namespace workbook::check
