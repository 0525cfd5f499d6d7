#include "verdict/wording/rule.hpp"

namespace workbook {

std::string_view title_of(Kind kind) {
  switch (kind) {
    case Kind::machine:
      return "a fault of the machine or of the workbook";
    case Kind::bad_file:
      return "the answer file cannot be used";
    case Kind::encoding:
      return "the file has characters that a compiler cannot read";
    case Kind::build_error:
      return "the code does not compile";
    case Kind::wrong_signature:
      return "the name or the parameters are not the task's";
    case Kind::opencl_error:
      return "an OpenCL call fails";
    case Kind::wrong_argument:
      return "a call gets a wrong argument";
    case Kind::portability:
      return "the code needs more than some devices have";
    case Kind::out_of_bounds:
      return "an out-of-bounds access";
    case Kind::access_flags:
      return "a kernel uses a buffer against the buffer's flags";
    case Kind::data_race:
      return "a data race";
    case Kind::barrier_divergence:
      return "only part of a group reaches a barrier";
    case Kind::uninitialised:
      return "a value is used before it is set";
    case Kind::missing_wait:
      return "a missing wait";
    case Kind::missing_dependency:
      return "a missing dependency between two commands";
    case Kind::missing_flush:
      return "a missing flush";
    case Kind::mapping:
      return "mapped memory is used wrongly";
    case Kind::deadlock:
      return "a deadlock";
    case Kind::extra_release:
      return "an object is released too often";
    case Kind::use_after_release:
      return "an object is used after its release";
    case Kind::exception:
      return "the code throws an exception";
    case Kind::crash:
      return "the code crashes";
    case Kind::early_exit:
      return "the code ends the program";
    case Kind::timeout:
      return "the code does not end in time";
    case Kind::memory_limit:
      return "the code uses too much memory";
    case Kind::output_limit:
      return "the code prints too much";
    case Kind::task_not_done:
      return "the work is not done as the task says";
    case Kind::input_changed:
      return "an input is changed";
    case Kind::wrong_value:
      return "a wrong result";
    case Kind::check_failed:
      return "a check fails";
    case Kind::over_budget:
      return "more memory traffic than the task allows";
    case Kind::needless_wait:
      return "a wait that is not needed";
    case Kind::leak:
      return "an object is never released";
  }
  return "";
}

std::string_view background_of(Kind kind) {
  switch (kind) {
    case Kind::machine:
      return "This says nothing about your answer. `workbook doctor` examines the compiler and the "
             "drivers.";
    case Kind::bad_file:
      return "The workbook reads each answer from one file with a fixed name. Check that the file "
             "is there, that it is saved, and that there is only one.";
    case Kind::encoding:
      return "A compiler reads UTF-8, and accepts only plain ASCII characters outside comments and "
             "strings. Save the file as UTF-8, and type the marked line again.";
    case Kind::build_error:
      return "The compiler has rejected the code. Fix the first error first: later ones often "
             "follow from it. A kernel is OpenCL C, which has fewer features than C++.";
    case Kind::wrong_signature:
      return "The check calls your kernel or function by the name and the parameters that the task "
             "gives. Copy them from the task.";
    case Kind::opencl_error:
      return "An OpenCL call has returned an error code, as it would with any driver. Check the "
             "arguments of the marked call. `workbook explain` also takes the code.";
    case Kind::wrong_argument:
      return "OpenCL converts nothing, and checks little of what a call is given. Pass exactly the "
             "type, the size and the kind of object that the parameter has.";
    case Kind::portability:
      return "The code works on some devices, but uses a feature or a size that others lack. Use "
             "only what all devices have, or ask the device first.";
    case Kind::out_of_bounds:
      return "Nothing stops an access outside an array. It may seem to work on one device, and "
             "damage other data or end the program on another. Test the index first. Sizes in "
             "OpenCL's calls count bytes.";
    case Kind::access_flags:
      return "CL_MEM_READ_ONLY and CL_MEM_WRITE_ONLY say what kernels may do with a buffer, and a "
             "device may rely on them. Choose the flag from the kernel's point of view, or use "
             "CL_MEM_READ_WRITE.";
    case Kind::data_race:
      return "Two work-items, or two threads of the host, use the same data in no certain order, "
             "and one of them writes. The result then depends on timing. Give each its own data, "
             "or put them in order: with a barrier within a group, and with a lock on the host.";
    case Kind::barrier_divergence:
      return "Every work-item of a group must reach the same barrier, the same number of times, or "
             "a GPU may hang. Keep barriers out of branches and loops in which work-items differ.";
    case Kind::uninitialised:
      return "Private variables, local memory and new buffers start uninitialised: they hold "
             "garbage, not zeros. Write each value before anything reads it.";
    case Kind::missing_wait:
      return "A call that does not block only enqueues its command. Until you have waited for that "
             "command, its memory belongs to the driver. A blocking call, clWaitForEvents and "
             "clFinish are waits. Asking for an event's status is not.";
    case Kind::missing_dependency:
      return "Only an in-order queue, a wait list, a barrier command or a wait of the host puts "
             "two commands in order. If they share memory and one writes, put the first one's "
             "event in the second one's wait list.";
    case Kind::missing_flush:
      return "A driver may keep commands on the host until their queue is flushed. A wait flushes "
             "only its own queue. Call clFlush on every other queue that the result depends on.";
    case Kind::mapping:
      return "A GPU has its own copy of the memory. Between a map and its unmap the memory belongs "
             "to the host, for what the map's flags allow. At all other times it belongs to the "
             "device.";
    case Kind::deadlock:
      return "The code waits, or lets the driver wait, for something that may never happen. Find "
             "what has to happen first, and make it happen before that wait.";
    case Kind::extra_release:
      return "An object has one reference when it is created, and one more for each retain. "
             "Release each reference once, and only your own. The classes of opencl.hpp release "
             "theirs by themselves.";
    case Kind::use_after_release:
      return "After its last release, an object's handle is no longer valid. A kernel does not "
             "keep its arguments alive, but an enqueued command does. Release an object after the "
             "last call that needs it.";
    case Kind::exception:
      return "An exception has left your code. Its text usually names the call that failed. "
             "`workbook debug` shows where it is thrown.";
    case Kind::crash:
      return "The code did something that has no defined result, such as using a bad pointer or "
             "index. Check the values on the marked line. `workbook debug` stops there.";
    case Kind::early_exit:
      return "The check and your code are one program. Return from your function, or throw an "
             "exception.";
    case Kind::timeout:
      return "The code was stopped at a time limit. Look for a loop whose condition never changes, "
             "or a wait for something that never happens.";
    case Kind::memory_limit:
      return "The code was stopped at a limit on memory or threads. Look for a loop that never "
             "ends, or a size that has become negative.";
    case Kind::output_limit:
      return "The code was stopped at a limit on what it prints. Remove the print, or print from "
             "one work-item only.";
    case Kind::task_not_done:
      return "The task also says how the work is to be done, for example on the device. Read its "
             "requirements again.";
    case Kind::input_changed:
      return "The caller still needs its inputs. Write only to the outputs, or to memory of your "
             "own.";
    case Kind::wrong_value:
      return "The code ran, and a result differs from the expected one. Calculate the shown case "
             "by hand. `workbook show` draws what your code did in it.";
    case Kind::check_failed:
      return "A check has failed without a rule that explains why. Compare its message with the "
             "task.";
    case Kind::over_budget:
      return "The result is right, but the task also limits how much memory is read or moved, or "
             "how many lanes are idle. Move each value once, use it several times, and let the "
             "lanes of a warp work together.";
    case Kind::needless_wait:
      return "The result is right, but two things run one after the other, and the task wants them "
             "to overlap. Wait only for what a command really needs, and let the host wait as late "
             "as possible.";
    case Kind::leak:
      return "Each object that you create or retain holds the driver's memory until you release "
             "it. Release it on every path that leaves the function, or let a class of opencl.hpp "
             "do that.";
  }
  return "";
}

}  // namespace workbook
