// The mistakes that the trace of a kernel shows.
#include "verdict/wording/rule.hpp"

namespace workbook {
namespace {

constexpr const char* kOutside = "{who} {verb} {element}, but {array} has only {length}\n";
constexpr const char* kTestFirst =
    "Test an index before you read with it: on a GPU an out-of-bounds read can end the program, "
    "even if its value is never used.";
constexpr const char* kStrayWrite =
    "An out-of-bounds write damages whatever lies next to the array. Check the index, and which "
    "work-items should write at all.";
constexpr const char* kNegativeIndex =
    "\nA test for a negative index needs an int: for a size_t or a uint, `>= 0` is always true.";
constexpr const char* kAgainstFlags = "{who} {verb} {element}, in a buffer that was created {flag}";
constexpr const char* kWriteFirst =
    "Private variables, local memory and outputs all start uninitialised: they hold garbage, not "
    "zeros. Write before you read.";
constexpr const char* kSameBarrier =
    "All work-items of a group must reach the same barrier, with the same flags. Move it out of "
    "the branch or loop in which they differ.";
constexpr const char* kRace =
    "a race on {element}: {first} {first_action}, and {second} {second_action}";
constexpr const char* kTakesBoth =
    ", so on a GPU the reader may find an old value. Both are needed, and memory_order_acq_rel "
    "does both at once.";
constexpr const char* kCheckTheHost =
    "The kernel is right, so check what the host gives it: the buffers' sizes in bytes and their "
    "contents, the arguments' order, the value of n or any other length, and the global size.";

// For the marked atomic function. At most one of the fields in these three is given.
constexpr const char* kAfterSetting =
    "?{sets_global}This atomic function replaces the value, and so erases the updates that came "
    "before it. A barrier does not synchronise different groups, so a shared element must get its "
    "first value before the launch. During the launch, only update it.\n"
    "?{sets_local}This atomic function replaces the value, and so erases the updates that came "
    "before it. Put a barrier between setting the element and updating it.\n";
constexpr const char* kAfterIgnoredSwap =
    "?{ignores_swap}Only the result of this compare-and-swap says whether it has stored anything, "
    "and that result is ignored. Reading the element again does not help, since others may have "
    "changed it since. Try again until the swap itself returns the value that you expected.\n";
constexpr const char* kAfterOtherAtomics =
    "?{gives_up}This compare-and-swap fails when another work-item comes first, and then stores "
    "nothing. Try again until it returns the value that you expected.\n"
    "?{two_steps}Two atomic functions are not one step: others can change the element between the "
    "read and this write. Make the update with one atomic function, or with a compare-and-swap "
    "loop.\n"
    "?{uses_result}What this atomic function returns depends on which work-items came before it. "
    "Neither the ids nor a barrier decide the order of the groups.";

// The fields that are given choose one of these openings.
std::string race() {
  return std::string("?") + kRace +
         "{no_lines}\n"
         "?a race on {element}: {first} {first_action} on line {first_line}, and {second} "
         "{second_action} on line {second_line}\n"
         "?{first} uses {element} on line {first_line}, and {second} on line {second_line}, in no "
         "certain order{both_atomic}\n"
         "?Both calls are atomic, but that does not say which comes first.{both_atomic}\n";
}

// Such a loop often runs out of its array.
std::string endless(const std::string& advice) {
  return "{looping} is still running after millions of steps\n" + advice + "\n?While it loops, " +
         kOutside;
}

}  // namespace

Rules kernel_rules() {
  return {
      // Accesses outside an array.
      {"out-of-bounds-read", Kind::out_of_bounds, "a kernel reads beyond the end of an array",
       std::string(kOutside) + kTestFirst},
      {"out-of-bounds-write", Kind::out_of_bounds, "a kernel writes beyond the end of an array",
       std::string(kOutside) + kStrayWrite},
      {"negative-index-read", Kind::out_of_bounds, "a kernel reads before the start of an array",
       std::string(kOutside) + kTestFirst + kNegativeIndex},
      {"negative-index-write", Kind::out_of_bounds, "a kernel writes before the start of an array",
       std::string(kOutside) + kStrayWrite + kNegativeIndex},
      {"vector-offset-in-elements", Kind::out_of_bounds,
       "a vector's offset counts elements, not vectors",
       std::string(kOutside) + "The offset of vload{lanes} and vstore{lanes} counts whole vectors, "
                               "not elements, and so does the index of a pointer to vectors. An "
                               "offset of 1 already means element {lanes}."},
      {"access-far-outside", Kind::out_of_bounds, "an access far outside every buffer",
       "{who} {verb} far outside every buffer\n"
       "Check the index: an unsigned one that should be negative becomes huge, and for a size_t or "
       "a uint, `>= 0` is always true."},
      {"access-outside-image", Kind::out_of_bounds, "an access outside an image",
       "{who} {verb} outside the image {array}\n"
       "A sampler protects only reads. Test a pixel's coordinates before you write it."},
      {"index-outside-dimension", Kind::out_of_bounds, "an index lies outside its dimension",
       "{who} uses index {index} in {array}, where the indexes go from 0 to {last}\n"
       "Each index must lie within its own dimension."},
      {"access-outside-private", Kind::out_of_bounds, "an access outside a private variable",
       "{who} {verb} outside the private variable {array}\n"
       "Check the index against its size."},
      {"buffer-flags", Kind::access_flags, "a kernel uses a buffer against the buffer's flags",
       std::string(kAgainstFlags) +
           "\nA buffer's flags say what kernels may do with it, and a GPU may rely on them."},
      {"misaligned-pointer", Kind::portability, "a pointer is not aligned for its type",
       "?{untyped}{who} uses a pointer that is not aligned to the {alignment} bytes of its type\n"
       "?{who} uses a pointer to {type} that is not aligned to {alignment} bytes\n"
       "A value of this type must start at a multiple of {alignment} bytes, or the access fails on "
       "a GPU. A cast changes a pointer's type, but does not align it.\n"
       "?Do not cast the pointer p. Read its vector i with vload{lanes}(i, p), and write it with "
       "vstore{lanes}(v, i, p): these take any element's address.",
       Severity::undefined},
      {"alignment-not-guaranteed", Kind::portability,
       "an array is used as a type that needs a larger alignment",
       "?{untyped}{who} uses an array as a type that needs an alignment of {alignment} bytes\n"
       "?{who} uses an array through a pointer to {type}, which needs an alignment of {alignment} "
       "bytes\n"
       "Unlike a buffer, a local, private or constant array is aligned only for its own elements. "
       "On "
       "a GPU it may start at another address, and the access then fails. Declare the array with "
       "the "
       "larger type.\n"
       "?Or do not cast the pointer p. Read its vector i with vload{lanes}(i, p), and write it "
       "with "
       "vstore{lanes}(v, i, p): these take any element's address.",
       Severity::undefined},

      // Values that nothing has set.
      {"unset-local-memory", Kind::uninitialised, "local memory is read before it is written",
       "{who} reads {element}, which no work-item of its group has written\n"
       "Local memory starts uninitialised: it holds garbage, not zeros. Which work-item should set "
       "this element?"},
      {"unset-global-memory", Kind::uninitialised, "a buffer is read before it is written",
       std::string("{who} reads {element}, which nothing has set\n") + kWriteFirst},
      {"unset-value-stored", Kind::uninitialised, "a value that nothing has set is stored",
       std::string("{who} stores a value that comes from memory that nothing has set\n") +
           kWriteFirst},
      {"unset-index", Kind::uninitialised, "an index that nothing has set is used",
       std::string("{who} uses an index that nothing has set\n") + kWriteFirst},
      {"unset-condition", Kind::uninitialised, "a condition uses a value that nothing has set",
       std::string("{who} makes a decision from a value that nothing has set\n") + kWriteFirst},

      // Barriers and asynchronous copies.
      {"barrier-not-reached", Kind::barrier_divergence, "only part of a group reaches a barrier",
       "?{no_return}only {reached} of the {items} work-items of a group reach this barrier\n"
       "?only {reached} of the {items} work-items of a group reach the barrier on line "
       "{barrier_line}, and {returning} returns here\n"
       "All work-items of a group must reach it, or a GPU may hang. Do not return before it or put "
       "it under an if: guard the reads and writes instead."},
      {"different-barriers", Kind::barrier_divergence,
       "the work-items of a group wait at different barriers",
       std::string("{who} waits at this barrier while others of its group wait at another\n") +
           kSameBarrier},
      {"barrier-in-different-turns", Kind::barrier_divergence,
       "a group reaches a barrier in different iterations",
       std::string("{who} waits at this barrier while others of its group wait there in another "
                   "iteration or call\n") +
           kSameBarrier},
      {"async-copy-differs", Kind::barrier_divergence,
       "the work-items of a group make different copies",
       "the work-items of a group do not all make this copy with the same arguments\n"
       "An asynchronous copy belongs to the whole group, like a barrier."},
      {"async-copy-not-awaited", Kind::missing_wait, "an asynchronous copy is never waited for",
       "{who} ends without waiting for an asynchronous copy\n"
       "The data is there only after wait_group_events."},
      {"async-copy-unknown-event", Kind::missing_wait, "a kernel waits for an event of no copy",
       "{who} waits for an event that belongs to no running copy"},

      // Kernels that may never end, or crash.
      {"spin-wait", Kind::deadlock, "a work-item waits in a loop for another",
       "{who} waits in a loop for another work-item to change {element}\n"
       "On a GPU that can hang: a warp runs one branch at a time, so the work-item that holds the "
       "lock, or would set the flag, may not run until this one leaves its loop. Make the update "
       "with one atomic function or a compare-and-swap loop, and wait only at a barrier."},
      {"endless-loop", Kind::timeout, "a loop never ends",
       endless("It was stopped here. Can this loop end?")},
      {"endless-failing-swap", Kind::timeout, "a compare-and-swap fails for ever",
       endless("Its atomic_cmpxchg fails every time. After a failed swap, expect the value that it "
               "returned. Do not wait for another value to come: a GPU may never run the work-item "
               "that would store it.")},
      {"endless-atomic-loop", Kind::timeout, "a loop repeats an atomic function for ever",
       endless("It repeats an atomic function. A swap has succeeded, and its loop should end, when "
               "it returns the value that you expected. Do not wait for a lock or a flag: a GPU "
               "may never run the work-item that would change it.")},
      {"division-by-zero", Kind::crash, "an integer is divided by zero",
       "{who} divides an integer by zero\n"
       "Some devices then stop the program, and the others give any number. Test the divisor "
       "first."},

      // Races.
      {"race-missing-barrier", Kind::data_race, "a race: a barrier is missing",
       race() +
           "No barrier lies between them, so on a GPU either may come first. Put a barrier after "
           "the access that must come first, where every work-item of the group reaches it."},
      {"race-missing-second-barrier", Kind::data_race,
       "a race: a loop lacks a barrier after its reads",
       race() + "The write is already in the loop's next iteration, and replaces a value that the "
                "other still needs. A barrier after the writes is not enough: end each iteration "
                "with a second one, after the reads."},
      {"race-between-turns", Kind::data_race, "a race: no barrier lies between a loop's iterations",
       race() + "They are in different iterations of a loop, and no barrier lies between the "
                "iterations. End each iteration with one, where every work-item of the group "
                "reaches it."},
      {"race-within-line", Kind::data_race, "a race: one line reads and writes shared elements",
       race() + "No barrier lies between them, and you cannot add one, since they are on one line. "
                "Split it into three steps: read into a private variable, then a barrier, then the "
                "write."},
      {"race-missing-local-fence", Kind::data_race, "a race: a barrier lacks CLK_LOCAL_MEM_FENCE",
       race() + "This barrier lies between them, but does not cover local memory: it needs "
                "CLK_LOCAL_MEM_FENCE."},
      {"race-missing-global-fence", Kind::data_race, "a race: a barrier lacks CLK_GLOBAL_MEM_FENCE",
       race() + "This barrier lies between them, but does not cover global memory: it needs "
                "CLK_GLOBAL_MEM_FENCE."},
      {"race-fence-for-barrier", Kind::data_race, "a race: a fence is used in place of a barrier",
       race() +
           "Only this fence lies between them, and a fence makes no work-item wait for "
           "another. Use a barrier in its place, where every work-item of the group reaches it."},
      {"race-between-groups", Kind::data_race, "a race: one group reads what another writes",
       race() + "They are in different groups, and nothing orders two groups, not even a barrier. "
                "Do not read what another group writes in the same launch."},
      {"race-two-writes", Kind::data_race, "a race: two work-items write one element",
       race() + "They may do so in either order, or at once. Give each work-item an element of its "
                "own to write.\n"
                "?{barrier_fits}Or, if one write is meant to replace the other, put a barrier "
                "between them."},
      {"race-lost-update", Kind::data_race, "a race: two work-items update one element",
       race() +
           "Each reads it and writes it back, so one can overwrite the other's update.\n"
           "?{may_use_atomics}If work-items must share this element, update it with an atomic "
           "function (chapter "
           "10). If not, give each an element of its own to write.\n"
           "?{no_atomics}Give each work-item an element of its own to write. Then combine those "
           "elements in rounds, with a barrier after each round."},
      {"race-with-async-copy", Kind::data_race, "a race with an asynchronous copy",
       race() + "Put a barrier before the copy, and do not use its source or its destination until "
                "wait_group_events. That wait is not a barrier: it orders only the copy before "
                "what follows."},
      {"race-plain-read-beside-atomic", Kind::data_race,
       "a race: a plain read beside an atomic function",
       race() + "An atomic function is safe only against other atomic functions, and this read is "
                "a plain one. Let one atomic function make the whole update, or, where you need "
                "the value first, as for a compare-and-swap, read it with atomic_or(p, 0)."},
      {"race-plain-write-beside-atomic", Kind::data_race,
       "a race: a plain write beside an atomic function",
       race() + "An atomic function is safe only against other atomic functions, and this write is "
                "a plain one. A barrier does not synchronise different groups, so a shared element "
                "gets its first value from the host, before the launch."},
      {"race-atomic-result-assigned", Kind::data_race,
       "a race: an atomic function's result is assigned back",
       race() + "An atomic function stores its result itself, so there is nothing to assign. A "
                "plain write after it can undo what others have done since."},

      // Atomic functions whose outcome depends on the order of the work-items.
      {"race-depends-on-order", Kind::data_race, "a result depends on the order of the work-items",
       std::string(
           "{element} depends on the order in which the work-items run\n"
           "?{backwards}It is {usual} if they start in the order of their ids, and {other} if they "
           "start in the reverse order. A device may choose any order.\n"
           "?{overlapping}It is {usual} if the groups run one after another, and {other} if one "
           "group "
           "runs between two atomic functions of another. On a GPU, groups run at the same "
           "time.\n"
           "?{in_step}It is {usual} in one order, and {other} if the work-items of a group take "
           "turns, with one atomic function each. On a GPU, the work-items of a warp do that.\n") +
           kAfterSetting + kAfterIgnoredSwap + kAfterOtherAtomics},
      {"race-atomic-overwrites", Kind::data_race, "an atomic function erases the updates of others",
       std::string("{who} sets {element} while other work-items update it, so the result depends "
                   "on the order in which they run\n") +
           kAfterSetting},
      {"race-swap-result-ignored", Kind::data_race, "the result of a compare-and-swap is ignored",
       std::string("{who} ignores the result of its compare-and-swap on {element}, which other "
                   "work-items change too\n") +
           kAfterIgnoredSwap},
      // Its finding takes the kind of the mistake that the kernel has made.
      {"mistake-in-another-order", Kind::data_race,
       "a kernel goes wrong only in some orders of its work-items",
       "the kernel goes wrong in some orders of its work-items, and a device may choose any order\n"
       "?{backwards}If they start in the reverse order of their ids, {mistake}\n"
       "?{overlapping}If one group runs between two atomic functions of another, {mistake}\n"
       "?{in_step}If those of a group take turns, with one atomic function each, {mistake}"},

      // Races beside the atomic functions of C11.
      {"race-atomic-scope", Kind::data_race, "a race: an atomic function's scope is too narrow",
       race() + "An atomic function is one step only for the work-items in its scope. Within a "
                "group, that needs memory_scope_work_group, and across groups memory_scope_device. "
                "Chapter 10's functions count as having the scope of a group."},
      {"race-unordered-atomics", Kind::data_race,
       "a race: no barrier lies between two atomic functions",
       race() + "Put a barrier that covers this memory between them."},
      {"race-read-before-write", Kind::data_race,
       "a race: a group reads a result before it is written",
       race() +
           "Groups run in any order, whatever their ids, and here the read came first. Read "
           "another group's result only once an atomic function has told you that it is there."},
      {"race-no-release", Kind::data_race, "a race: no atomic function follows a write",
       race() + "No atomic function follows the write, so no other work-item can know that it is "
                "done. A release covers only what comes before it: write first, then call the "
                "atomic function that releases."},
      {"race-no-barrier-before-release", Kind::data_race,
       "a race: no barrier lies between a write and the release",
       race() + "The first work-item does not release: another work-item of its group does. That "
                "covers this write only if a barrier with CLK_GLOBAL_MEM_FENCE lies between them."},
      {"race-no-acquire", Kind::data_race, "a race: no atomic function comes before a read",
       race() + "The second work-item has not yet called an atomic function, so it cannot know "
                "that the first is done. An acquire covers only what comes after it."},
      {"race-no-barrier-after-acquire", Kind::data_race,
       "a race: no barrier lies between the acquire and a read",
       race() +
           "The second work-item does not acquire: another work-item of its group does. That "
           "covers this access only if a barrier with CLK_GLOBAL_MEM_FENCE lies between them."},
      {"race-relaxed-atomics", Kind::data_race, "a race: the atomic functions are relaxed",
       race() + "The atomic functions between them are relaxed: they count correctly, but order no "
                "other memory. The writer must release, and the reader acquire."},
      {"race-reader-does-not-acquire", Kind::data_race, "a race: the reader does not acquire",
       race() + "The writer releases, but the reader does not acquire" + kTakesBoth},
      {"race-writer-does-not-release", Kind::data_race, "a race: the writer does not release",
       race() + "The reader acquires, but the writer does not release" + kTakesBoth},
      {"race-release-scope", Kind::data_race,
       "a race: the scope of a release or an acquire is too narrow",
       race() + "A release and an acquire lie between them, but their scope does not include both "
                "work-items. Across groups it must be memory_scope_device."},
      {"race-release-misses-acquire", Kind::data_race,
       "a race: a release does not reach the acquire",
       race() + "A release synchronises only with an acquire that reads its value, or a later "
                "update of it. A fence that releases goes before the atomic function, and one that "
                "acquires goes after it."},

      // A kernel of the checks goes wrong, because of what the host code has given it.
      {"given-kernel-out-of-bounds", Kind::out_of_bounds,
       "the host gives a kernel too small a buffer, or too large a range",
       std::string("in {launch}, ") + kOutside + kCheckTheHost},
      {"given-kernel-unset-input", Kind::uninitialised,
       "the host gives a kernel a buffer that nothing has filled",
       std::string("in {launch}, {who} reads {element}, which nothing has set\n") + kCheckTheHost},
      {"given-kernel-race", Kind::data_race, "the host's arguments or range make a kernel race",
       std::string("in {launch}, ") + kRace + "\n" + kCheckTheHost},
      {"given-kernel-access-flags", Kind::access_flags,
       "the host gives a kernel a buffer with the wrong flags",
       std::string("in {launch}, ") + kAgainstFlags +
           "\nThe kernel is right, so check what the host gives it: that buffer's flags, and the "
           "arguments' order. The flags say what kernels may do, not the host: CL_MEM_READ_ONLY "
           "suits an input, CL_MEM_WRITE_ONLY an output, and CL_MEM_READ_WRITE a buffer that is "
           "both."},
      {"given-kernel-misaligned", Kind::portability,
       "the host gives a kernel a pointer that is not aligned",
       std::string("in {launch}, {who} uses a pointer that is not aligned for its type\n") +
           kCheckTheHost,
       Severity::undefined},

      // Its finding takes the kind of the mistake that the kernel has made.
      {"given-kernel-fault", Kind::wrong_argument,
       "the host's arguments or range make a kernel go wrong",
       std::string("in {launch}, there is this mistake: {mistake}\n") + kCheckTheHost},

      // Kernels that cannot be traced.
      {"kernel-untraceable", Kind::machine, "the workbook cannot trace a kernel",
       "?the workbook cannot check this kernel, because it cannot trace {construct}{no_place}\n"
       "?the workbook cannot check this kernel, because it cannot trace {construct} "
       "({file}:{line})\n"
       "That is a limit of the workbook. It says nothing about your answer, but you get a verdict "
       "only if you write that part in another way."},
      {"trace-too-long", Kind::machine, "a kernel's trace is too long",
       "the workbook cannot check this kernel, because its trace is too long\n"
       "That is a limit of the workbook. It says nothing about your answer."},
      {"tracer-cannot-start", Kind::machine, "the tracer cannot run clang",
       "kernels cannot be traced: {reason}\n"
       "Run `workbook doctor`."},
      {"traced-kernel-refused", Kind::machine, "the driver cannot run a traced kernel",
       "the driver cannot run a traced kernel: error {code}"},
  };
}

}  // namespace workbook
