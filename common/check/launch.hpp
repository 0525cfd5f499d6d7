/// \file
/// Launching an answer's kernel on guarded buffers.
///
/// Outputs start as poison, and inputs must be unchanged afterwards. A kernel that is not traced has
/// each buffer between two bands of poison, which must stay intact.
#pragma once

#include <gtest/gtest.h>

#include <cstring>
#include <functional>
#include <string>
#include <vector>

#include "check/data.hpp"
#include "ocl/bindings.hpp"
#include "trace/recorder.hpp"

namespace workbook::check {

/// One argument of a launch. The functions below make them.
struct Argument {
  enum class Role { input, output, in_out, local, value };

  Role role = Role::value;
  std::string name{};
  Shape shape{};
  std::size_t element = 0;
  std::vector<char> bytes{};
  bool one_each = false;
};

template <typename T>
Argument make_argument(Argument::Role role, std::string name, Shape shape, const T* values) {
  Argument argument{role, std::move(name), shape, sizeof(T)};
  argument.bytes.resize(sizeof(T) * shape.count());
  if (values != nullptr) std::memcpy(argument.bytes.data(), values, argument.bytes.size());
  return argument;
}

template <typename T>
Argument input(std::string name, const Grid<T>& grid) {
  return make_argument(Argument::Role::input, std::move(name), grid.shape, grid.values.data());
}

template <typename T>
Argument input(std::string name, const std::vector<T>& values) {
  return input(std::move(name), Grid<T>({static_cast<int>(values.size())}, values));
}

/// A buffer that has data, and that the kernel may change. `values` is a Grid or a vector.
template <typename Values>
Argument in_out(std::string name, const Values& values) {
  Argument argument = input(std::move(name), values);
  argument.role = Argument::Role::in_out;
  return argument;
}

template <typename T = float>
Argument output(std::string name, Shape shape) {
  return make_argument<T>(Argument::Role::output, std::move(name), shape, nullptr);
}

/// An output of which no work-item may write more than one element.
template <typename T = float>
Argument output_each(std::string name, Shape shape) {
  Argument argument = output<T>(std::move(name), shape);
  argument.one_each = true;
  return argument;
}

template <typename T = float>
Argument local(int count) {
  return make_argument<T>(Argument::Role::local, "", {count}, nullptr);
}

/// Local memory that the kernel uses as rows.
template <typename T = float>
Argument local(Shape shape) {
  return make_argument<T>(Argument::Role::local, "", shape, nullptr);
}

/// An `int`, a `float` or another value.
template <typename T>
Argument value(const T& scalar) {
  return make_argument(Argument::Role::value, "", {1}, &scalar);
}

struct Range {
  Shape items{};  ///< Rounded up to whole groups.
  Shape group{};
  Index offset{};
};

/// A launch that has ended without a finding.
struct Launched {
  std::vector<Argument> arguments{};
  std::string file{};                           ///< The answer's.
  std::shared_ptr<const trace::Trace> trace{};  ///< Null unless all of it was traced.

  [[nodiscard]] int position_of(const std::string& name) const;

  /// What the buffer `name` holds now.
  template <typename T = float>
  [[nodiscard]] Grid<T> result(const std::string& name) const {
    const Argument& argument = arguments[position_of(name)];
    Grid<T> grid(argument.shape);
    grid.name = name;
    std::memcpy(grid.values.data(), argument.bytes.data(), argument.bytes.size());
    return grid;
  }
};

/// Runs the kernel and waits for it. The check ends here if a detector finds a mistake.
Launched launch(cl::Kernel kernel, const Range& range, std::vector<Argument> arguments);

/// Hands `use` a guarded buffer for each argument, null for one that is no buffer, and judges the
/// buffers afterwards as launch() does. This is for host code that enqueues the kernels of `file`
/// itself. `use` must wait for them. The result has no trace: each of last_call()'s launches has one.
Launched with_guarded_buffers(const std::string& file, std::vector<Argument> arguments,
                              const std::function<void(const std::vector<cl::Buffer>&)>& use);

/// Holds the argument at `position`, whose elements have `element` bytes, to the rule of
/// output_each(). This is for a launch that the check has enqueued itself.
void require_one_output_each(const trace::Trace& trace, int position, std::size_t element,
                             const std::string& file);

/// Whether no group reads more than `elements` of the buffer `name`. Every load counts, also a
/// repeated one.
testing::AssertionResult within_read_budget(const Launched& launched, const std::string& name,
                                            int elements);

/// Until the check ends, no finding suggests an atomic function, which the task would not accept.
void advise_against_atomics();

/// The trace, for a rule of the check's own that is the exercise's point, and that `what` names. It
/// is null for a large case, of which only a sample is traced, and where kernels run as they are
/// written. So a check must first ask for that of a small case: if that is too long to be kept, the
/// check fails.
const trace::Trace* trace_for(const Launched& launched, const std::string& what);

}  // namespace workbook::check
