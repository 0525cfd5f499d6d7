/// \file
/// Making a work's data, and comparing a result with the right one.
#pragma once

#include <optional>
#include <string>

#include "bench/kernels/problem.hpp"
#include "bench/kernels/work.hpp"

namespace workbook::bench {

/// With a `side` of 0, it chooses one that suits the device. The inputs are still on the host.
/// Throws std::invalid_argument if the problem does not fit the device's memory.
Problem make_problem(const std::string& name, decltype(workbook_work)* describe,
                     const cl::Device& device, int side);

/// What is wrong with the output's host memory, if anything.
std::optional<std::string> find_wrong_output(const Problem& problem);

}  // namespace workbook::bench
