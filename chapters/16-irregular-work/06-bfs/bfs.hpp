#pragma once

#include <utility>
#include <vector>

#include "ocl/bindings.hpp"

// A graph in CSR, in the device's memory.
struct Graph {
  cl_int vertices = 0;
  cl::Buffer edge_start{};  // vertices + 1 ints
  cl::Buffer targets{};     // for each edge, the vertex that it leads to
};

// Returns for each vertex the fewest edges that lead to it from `source`, or -1 if there is no such
// path. The kernel is that of bfs.cl, and the queue is in-order.
std::vector<cl_int> bfs(const cl::Context& context, cl::CommandQueue& queue, cl::Kernel& expand,
                        const Graph& graph, cl_int source);
