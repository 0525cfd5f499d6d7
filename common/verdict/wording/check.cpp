// Of the functions that checks are written with. A field `advice`, `source` or `cause` holds the
// words of the exercise's own check.
#include "verdict/wording/rule.hpp"

namespace workbook {
namespace {

// The line that costs most, and one warp's request there.
std::string traffic_rule(const std::string& headline, const std::string& usual_advice) {
  const std::string request = " {place} costs most. In one request, {warp} asks for {elements}:\n";
  return headline + "\n?{reads}Reading" + request + "?{writes}Writing" + request +
         "?{updates}Updating" + request +
         "{lanes}\n"
         "?The 4-byte words {words} lie in bank {bank}, so the request takes {request_turns} turns "
         "instead of {fewest_turns}.\n"
         "?They lie in {request_sectors} sectors of 32 bytes, and would fit in {fewest_sectors}.\n"
         "?{advice}\n?{usual_advice}" +
         usual_advice;
}

// How often the busiest group reads the elements of the array that it repeats most.
std::string rereads_rule(const std::string& headline) {
  const std::string reads = "One group reads {elements} of {array}";
  return headline + "\n?{equally}" + reads + ", each {most} times.\n?" + reads +
         ", each {fewest} to {most} times.\n?{once}" + reads +
         ", each once. So it reads elements that it does not need, or makes too few results from "
         "them.\n"
         "?{repeats}Most reads of {array} are on this line. Load each element into local memory "
         "once, and let the work-items read it from there.\n"
         "?{advice}";
}

// Which inputs a wrong output was made from, and should have been.
constexpr const char* kInputsUsed =
    "?{directly}It was made from {made_from}.\n"
    "?It was made from {made_from}, through {through}.\n"
    "?{with_others}It and other outputs of its work-item were made from {made_from}.\n"
    "?{uses_none}It was made from no input.\n"
    "?It should be made from {should_use}.\n"
    "?{needs_none}It should be made from no input.\n"
    "?No work-item of its group reads {unread}.\n"
    "?This line reads {stray}, which does not belong to that output. Check its index.\n"
    "?This line fills {filler} with a value that comes from no input.\n"
    "?It was made from the right inputs, {right_inputs}. So check what is computed from them.\n";

// With `allowed` if the check tolerates more than the fewest.
std::string with_slack(const std::string& start) {
  return "?{no_slack}" + start + ", where {fewest} would be enough\n?" + start +
         ", where {fewest} would be enough and {allowed} are allowed";
}

}  // namespace

Rules check_rules() {
  const std::string launches = "\nThe check launches\n    kernel void {kernel}({signature})";
  const std::string waits = "{later} has to wait for {earlier}, though it does not need it\n";
  return {
      {"kernel-missing", Kind::wrong_signature, "the kernel has another name",
       "?{none}there is no kernel named {kernel}\n?there is no kernel named {kernel}, only "
       "{others}" +
           launches},
      {"parameter-count", Kind::wrong_signature, "the kernel has too many or too few parameters",
       "{kernel} has {parameters}, expected {expected}" + launches},
      {"parameter-type", Kind::wrong_signature, "a parameter of the kernel has another type",
       "{kernel} has `{declared}` where `{expected}` is expected" + launches},
      {"launch-refused", Kind::opencl_error, "the kernel cannot be launched", "{error}"},
      {"throws", Kind::exception, "the code throws an exception",
       "?your code threw an exception: {what}\n"
       "?{unknown}your code threw an exception: it is not a std::exception"},

      {"wrong-result", Kind::wrong_value, "a wrong result",
       "{name} is {actual}, expected {expected}"},
      {"wrong-length", Kind::wrong_value, "a result has the wrong length",
       "{name} has {values}, expected {expected}"},
      {"wrong-element", Kind::wrong_value, "wrong values in an output",
       std::string("{element} is {actual}, expected {expected}\n?{source}\n") + kInputsUsed +
           "?{cause}\n"
           "?Wrong values: {wrong} of {count}."},
      {"unwritten-element", Kind::wrong_value, "part of an output is never written",
       "{element} holds garbage, expected {expected}\n?{source}\n"
       "?{single}Nothing wrote it, or it was copied from memory that nothing wrote.\n"
       "?Nothing wrote {wrong} of the {count} values, or they were copied from memory that nothing "
       "wrote.\n?The kernel writes only {written}."},
      {"changes-input", Kind::input_changed, "the kernel changes an input",
       "the kernel changes {name}[{index}], which is an input"},
      {"changes-callers-data", Kind::input_changed, "the host code changes the caller's data",
       "your code changes {name}[{index}], which is the caller's input\n"
       "Put your results into a vector of your own."},
      {"writes-callers-data-through-buffer", Kind::input_changed,
       "a command changes the caller's data through CL_MEM_USE_HOST_PTR",
       "{command} writes to a buffer that uses the memory of {name}, which is the caller's input\n"
       "With CL_MEM_USE_HOST_PTR, a device may work on that memory itself, and so change {name}. "
       "Give the buffer its own copy, with CL_MEM_COPY_HOST_PTR."},
      {"writes-callers-buffer", Kind::input_changed, "a command changes the caller's buffer",
       "{command} writes to {name}, which is the caller's input\n"
       "Write to another buffer."},
      {"writes-beside-buffer", Kind::out_of_bounds, "an out-of-bounds write",
       "the kernel writes {name}[{index}], but {name} has only {count} elements\n"
       "Check the index, and which work-items should write at all."},

      {"several-outputs-each", Kind::task_not_done, "one work-item writes several outputs",
       "?{at_once}{who} writes {element}\n?{who} writes {earlier}, and also {element}\n"
       "One work-item writes one output: the launch takes the place of a loop over them."},
      {"never-launched", Kind::task_not_done, "the kernel is never launched",
       "the kernel {kernel} was never launched\nThe work has to be done on the device."},
      {"launch-count", Kind::task_not_done, "the kernel is launched too often or too seldom",
       "the kernel {kernel} was launched {times}, expected {expected}"},
      {"host-blocks", Kind::needless_wait, "the host waits where it should only enqueue",
       "{call} makes the host wait\n"
       "Here the host should only enqueue its commands. Let events keep them in order."},
      {"own-thread", Kind::task_not_done, "the code starts a thread where the task allows none",
       "{call} is called on a thread that you have started\n"
       "This task needs no thread: a call that only enqueues a command returns at once."},
      {"order-not-certain", Kind::missing_dependency, "a command does not wait for an earlier one",
       "nothing makes {later} wait for {earlier}"},
      {"host-prevents-overlap", Kind::needless_wait, "a wait of the host prevents overlap",
       waits + "In this {call}, the host waits until {earlier} is over, and only then enqueues "
               "{later}."},
      {"order-prevents-overlap", Kind::needless_wait, "a needless dependency prevents overlap",
       waits + "They can never overlap:{links}"},

      {"too-many-accesses", Kind::over_budget, "the kernel makes far too many accesses",
       "the kernel makes too many accesses for its {what} to be checked\n"
       "This case needs only a few. Which loop repeats them?"},
      {"read-budget", Kind::over_budget, "a group reads its inputs too often",
       rereads_rule("a group reads {count} elements of {name}, and may read {allowed}")},
      {"read-back-budget", Kind::over_budget, "the host reads back too much",
       "the host reads back {count} numbers, and may read {allowed}\n{advice}"},
      {"load-budget", Kind::over_budget, "the work-items load too many bytes",
       rereads_rule(
           "the work-items load {bytes} bytes from {memory} memory, and may load {allowed}")},
      {"group-budget", Kind::over_budget, "a group reads too much global memory",
       rereads_rule("a group reads {count} floats of global memory, and may read {allowed}")},
      {"sector-budget", Kind::over_budget, "too many sectors are moved",
       traffic_rule("a GPU would move {bytes} bytes of global memory, and may move {allowed}",
                    "Each request moves whole sectors of 32 bytes. Use all of a sector, and ask "
                    "for it once.")},
      {"not-coalesced", Kind::over_budget, "accesses are not coalesced",
       traffic_rule(with_slack("a GPU would move {taken} sectors of global memory"),
                    "Let neighbouring work-items, those next to each other in dimension 0, use "
                    "neighbouring elements.")},
      {"bank-conflicts", Kind::over_budget, "bank conflicts",
       traffic_rule(with_slack("bank conflicts: a GPU's local memory would take {taken} turns"),
                    "Word w lies in bank w % 32, and a bank serves one word in a turn. Arrange the "
                    "array so that the words of one warp are in different banks.")},
      {"idle-lanes", Kind::over_budget, "divergence leaves too many lanes idle",
       "divergence: the warps have {count} idle lanes, and may have {allowed}\n"
       "{here} of them are in the requests for {array} on this line. In one of those, {warp} has "
       "these busy (#) and idle (.) lanes:\n"
       "    {lanes}\n"
       "A warp must run an instruction even if only one of its 32 lanes needs it, and the others "
       "wait. Give the work to neighbouring work-items, so that a warp is either full or has "
       "nothing to do."},
      {"busy-lanes", Kind::over_budget, "the work-items make too many accesses",
       "the warps have {count} busy lanes, and may have {allowed}\n"
       "{here} of them are in the requests for {array} on this line.\n"
       "A lane whose work is not needed costs as much time as an idle one. A warp saves time only "
       "if none of its lanes runs the instruction."},
  };
}

}  // namespace workbook
