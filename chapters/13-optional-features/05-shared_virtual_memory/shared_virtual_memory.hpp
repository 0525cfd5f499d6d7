#pragma once

#include "ocl/api3.hpp"
// That one comes first: it chooses the version for the other headers.
#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "ocl/bindings.hpp"
#include "ocl/errors.hpp"

// The kernel has the same two structs, with `global` before each pointer.
struct Node {
  const Node* next;  // Null in a list's last node.
  cl_int value;
};

struct List {
  const Node* first;  // Null if the list is empty.
  cl_int result;      // The kernel sets it.
};

// Makes a linked list of each of the rows, has `kernel void walk(global List* lists)` walk them with
// a work-item for each, and returns their results. Returns std::nullopt if the queue's device has no
// shared virtual memory, and throws if a call fails. There is at least one row.
std::optional<std::vector<cl_int>> walk_lists(const cl::CommandQueue& queue, const cl::Kernel& walk,
                                              const std::vector<std::vector<cl_int>>& rows);
