#include "bfs.hpp"

std::vector<cl_int> bfs(const cl::Context& context, cl::CommandQueue& queue, cl::Kernel& expand,
                        const Graph& graph, cl_int source) {
  std::vector<cl_int> result(graph.vertices, -1);
  result[source] = 0;
  const size_t bytes = result.size() * sizeof(cl_int);
  const cl::Buffer distances(context, CL_MEM_READ_WRITE, bytes);
  queue.enqueueWriteBuffer(distances, CL_TRUE, 0, bytes, result.data());

  // SOLUTION
  cl::Buffer frontier(context, CL_MEM_READ_WRITE, bytes);
  cl::Buffer next(context, CL_MEM_READ_WRITE, bytes);
  const cl::Buffer next_size(context, CL_MEM_READ_WRITE, sizeof(cl_int));
  queue.enqueueFillBuffer(frontier, source, 0, sizeof(cl_int));
  expand.setArg(0, graph.edge_start);
  expand.setArg(1, graph.targets);
  expand.setArg(2, distances);
  expand.setArg(5, next_size);

  cl_int size = 1;
  for (cl_int level = 1; size > 0; ++level) {
    queue.enqueueFillBuffer(next_size, cl_int{0}, 0, sizeof(cl_int));
    expand.setArg(3, frontier);
    expand.setArg(4, next);
    expand.setArg(6, size);
    expand.setArg(7, level);
    queue.enqueueNDRangeKernel(expand, cl::NullRange, cl::NDRange(size));
    queue.enqueueReadBuffer(next_size, CL_TRUE, 0, sizeof(cl_int), &size);
    std::swap(frontier, next);
  }
  // SKELETON
  //: // TODO: make buffers for two frontiers and a counter. The first frontier is the source.
  //: // TODO: launch expand for one frontier after another, until the next one is empty.
  // END

  queue.enqueueReadBuffer(distances, CL_TRUE, 0, bytes, result.data());
  return result;
}
