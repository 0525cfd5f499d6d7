// What this chapter's checks demand of any function that creates an OpenCL object.
#pragma once

#include "check/check.hpp"

namespace workbook::check {

/// Whether the answer has handed over an object that still exists. `what` is "the context".
inline testing::AssertionResult handed_over(const char* what, void* handle) {
  if (handle == nullptr)
    return that(false, Kind::task_not_done, "{} that you return is null", what);
  return that(trace::references_to(handle) > 0, Kind::use_after_release,
              "{} that you return has been released, or was never created\n"
              "What you return belongs to the caller, who releases it after its last use.",
              what);
}

/// A command in another queue comes after this one only if the host has waited for it.
inline bool was_waited_for(const Command& command) {
  cl::Event marker;
  const cl::CommandQueue other = make_queue();
  other.enqueueMarkerWithWaitList(nullptr, &marker);
  other.finish();
  return trace::command_of(marker())->past.contains(command.id);
}

/// Whether `answer`, in which `function` is going to fail with `code`, throws an ocl::Error for it.
template <typename Function>
testing::AssertionResult reports(const char* function, cl_int code, const Function& answer) {
  // Calls that fail on the null handle afterwards are only an echo of the unchecked one.
  for (const cl_int expected :
       {code, CL_INVALID_CONTEXT, CL_INVALID_PROGRAM, CL_INVALID_KERNEL, CL_INVALID_MEM_OBJECT}) {
    trace::expect_error(expected);
  }
  const std::string instead = call([&]() -> std::string {
    try {
      answer();
      return "returns as if nothing had failed";
    } catch (const ocl::Error& error) {
      return error.code() == code ? "" : "throws for " + ocl::error_name(error.code());
    } catch (const std::exception&) {
      return "throws something other than an ocl::Error";
    }
  });
  if (instead.empty()) return testing::AssertionSuccess();

  const std::vector<trace::ApiCall>& calls = last_call().calls;
  const auto failed = std::find_if(calls.begin(), calls.end(), [&](const trace::ApiCall& made) {
    return made.name == function && made.code == code;
  });
  if (failed == calls.end()) {
    return that(false, Kind::task_not_done,
                "your function {}, expected an ocl::Error for {} from {}", instead,
                ocl::error_name(code), function);
  }
  return failure(
      {.kind = Kind::task_not_done,
       .message = fmt::format("{} fails with {}, but your function {}\n"
                              "Pass this call's status to ocl::check before you continue.",
                              function, ocl::error_name(code), instead),
       .frames = failed->frames});
}

/// reports(), for a failure that the check brings about: a driver that has run out of memory.
template <typename Function>
testing::AssertionResult reports_failure_of(const char* function, const Function& answer) {
  describe("the check makes {} fail", function);
  trace::fail_call(function, 1, CL_OUT_OF_HOST_MEMORY);
  return reports(function, CL_OUT_OF_HOST_MEMORY, answer);
}

}  // namespace workbook::check
