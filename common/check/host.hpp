/// \file
/// Calling an answer's host code, and judging what the recorder saw it do.
#pragma once

#include <gtest/gtest.h>

#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "check/programs.hpp"
#include "trace/recorder.hpp"

namespace workbook::check {

using trace::Command;
using trace::Recording;

/// Whether transfers may still be using host memory when the answer returns.
enum class Returns { when_done, early };

namespace detail {

class AnswerScope {
 public:
  explicit AnswerScope(Returns returns);
  ~AnswerScope();
  AnswerScope(const AnswerScope&) = delete;
  AnswerScope& operator=(const AnswerScope&) = delete;

 private:
  Returns returns_;
};

/// Ends the check with a finding about the exception that is being handled.
[[noreturn]] void stop_for_exception();
void end_call();

}  // namespace detail

/// Runs `answer`, which should do nothing but call the student's function, and returns its result.
/// The check ends here if it throws, or if it breaks one of the recorder's rules.
template <typename Function>
auto call(const Function& answer, Returns returns = Returns::when_done) {
  const auto recorded = [&] {
    try {
      const detail::AnswerScope scope(returns);
      return answer();
    } catch (...) {
      detail::stop_for_exception();
    }
  };
  if constexpr (std::is_void_v<decltype(answer())>) {
    recorded();
    detail::end_call();
  } else {
    auto result = recorded();
    detail::end_call();
    return result;
  }
}

/// What the answer did during the latest call().
const Recording& last_call();

/// One of the answer's calls, in the terms of trace::fail_call().
struct NumberedCall {
  std::string function{};
  int nth = 0;
  cl_int code = CL_SUCCESS;  ///< What it returned.
};

/// The OpenCL calls of the latest call(). Answers differ in the calls that they make, so run one
/// without a failure first, and then make each of these fail in turn.
std::vector<NumberedCall> numbered_calls();

/// A buffer in context() that holds `values`.
template <typename T>
cl::Buffer buffer_of(const std::vector<T>& values, cl_mem_flags flags = CL_MEM_READ_WRITE) {
  return {context(), flags | CL_MEM_COPY_HOST_PTR, sizeof(T) * values.size(),
          const_cast<T*>(values.data())};
}

/// All of a buffer, by a blocking read.
template <typename T = float>
std::vector<T> contents_of(const cl::CommandQueue& queue, const cl::Buffer& buffer) {
  std::vector<T> values(buffer.getInfo<CL_MEM_SIZE>() / sizeof(T));
  queue.enqueueReadBuffer(buffer, CL_TRUE, 0, sizeof(T) * values.size(), values.data());
  return values;
}

/// Whether the latest call launched the kernel of this name at least once.
testing::AssertionResult launched(std::string_view kernel_name);
/// Whether it did so exactly `times` times.
testing::AssertionResult launched(std::string_view kernel_name, int times);
/// Whether the latest call never made the host wait.
testing::AssertionResult never_blocked();
/// Whether it made no OpenCL call on a thread of its own.
testing::AssertionResult used_no_thread();
/// Whether `first` is certain to end before `second` starts.
testing::AssertionResult runs_before(const Command& first, const Command& second);
/// Whether neither has to wait for the other.
testing::AssertionResult may_overlap(const Command& a, const Command& b);

}  // namespace workbook::check
