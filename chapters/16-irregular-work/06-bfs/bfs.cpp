#include "bfs.hpp"

std::vector<cl_int> bfs(const cl::Context& context, cl::CommandQueue& queue, cl::Kernel& expand,
                        const Graph& graph, cl_int source) {
  std::vector<cl_int> result(graph.vertices, -1);
  result[source] = 0;
  const size_t bytes = result.size() * sizeof(cl_int);
  const cl::Buffer distances(context, CL_MEM_READ_WRITE, bytes);
  queue.enqueueWriteBuffer(distances, CL_TRUE, 0, bytes, result.data());

  // TODO: make buffers for two frontiers and a counter. The first frontier is the source.
  // TODO: launch expand for one frontier after another, until the next one is empty.

  queue.enqueueReadBuffer(distances, CL_TRUE, 0, bytes, result.data());
  return result;
}
