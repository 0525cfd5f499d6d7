/// \file
/// An OpenCL C program, rewritten so that it traces itself on any driver.
///
/// Each kernel keeps its name and its parameters, and gets two more: the scratch buffer that
/// runtime/records.h describes, and memory for its local variables. It is launched with a single work-item, which runs all the work-items
/// of the original launch in a fixed order. docs/maintainer/tracing.md has the method.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "trace/kernel/parameters.hpp"
#include "trace/kernel/rewrite/syntax_tree.hpp"

namespace workbook::trace {

/// A place in the source at which the kernel logs an access or reports a fault.
struct SourceSite {
  int line = 0;
  std::string name{};  ///< Of the array, for an index; of a scalar or vector type, for an access.
  /// Where a loop ends, if nothing that it reads from memory can end it. Otherwise 0.
  int last_line = 0;
  bool swaps = false;           ///< It is a compare-and-swap.
  bool ignores_result = false;  ///< It is an atomic function whose result is thrown away.
};

/// A variable of the source that is a region of memory.
struct DeclaredVariable {
  std::string name{};
  std::size_t element = 0;             ///< The size of one element; 0 for a struct.
  std::vector<std::size_t> lengths{};  ///< In each dimension; none if it is no array.
  std::string type{};                  ///< Of one element; empty for a struct.
};

struct TracedKernel {
  std::optional<Untraceable> obstacle{};  ///< If there is one, the source lacks this kernel.
  bool has_atomics = false;
  std::vector<Parameter> parameters{};  ///< None if there is an obstacle.
};

struct TracedProgram {
  std::string source{};
  std::string options{};  ///< To build it with.
  std::vector<SourceSite> sites{};
  /// The first is region 1. Each argument of a kernel has a region after these.
  std::vector<DeclaredVariable> variables{};
  std::map<std::string, TracedKernel> kernels{};
  std::vector<std::string> files{};  ///< As SyntaxTree has them.
};

/// How to make clang read a program as the device's compiler would.
struct ClangSettings {
  std::string program{};
  unsigned address_bits = 64;
  std::vector<std::string> extensions{};  ///< With the optional features of OpenCL C 3.0.
  bool numbers_files = false;             ///< As for parse_program().
};

/// `options` are those of clBuildProgram. Throws Untraceable if no kernel can be traced, and
/// std::runtime_error if clang cannot be run.
TracedProgram rewrite_program(const std::string& source, const std::string& options,
                              const ClangSettings& clang);

}  // namespace workbook::trace
