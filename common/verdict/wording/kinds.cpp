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

}  // namespace workbook
