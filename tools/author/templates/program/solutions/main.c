#include <stdio.h>
#include <stdlib.h>

#include "helpers.h"

int main(int argc, char** argv) {
  if (argc != 2) {
    fprintf(stderr, "Usage: %s FILE\n", argv[0]);
    return 2;
  }
  const Matrix matrix = read_matrix(argv[1]);
  const size_t rows = matrix.rows;
  float* sums = calloc(rows, sizeof(float));

  cl_int status = CL_SUCCESS;
  cl_device_id device = first_device();
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
  check(status, "clCreateContext");
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, &status);
  check(status, "clCreateCommandQueue");
  cl_program program = build_file(context, device, "kernel.cl");

  // SOLUTION
  cl_kernel kernel = clCreateKernel(program, "row_sums", &status);
  check(status, "clCreateKernel");
  cl_mem in = clCreateBuffer(context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR,
                             rows * matrix.columns * sizeof(float), matrix.values, &status);
  check(status, "clCreateBuffer");
  cl_mem out = clCreateBuffer(context, CL_MEM_WRITE_ONLY, rows * sizeof(float), NULL, &status);
  check(status, "clCreateBuffer");
  check(clSetKernelArg(kernel, 0, sizeof in, &in), "clSetKernelArg");
  check(clSetKernelArg(kernel, 1, sizeof out, &out), "clSetKernelArg");
  check(clSetKernelArg(kernel, 2, sizeof matrix.columns, &matrix.columns), "clSetKernelArg");
  check(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &rows, NULL, 0, NULL, NULL),
        "clEnqueueNDRangeKernel");
  check(clEnqueueReadBuffer(queue, out, CL_TRUE, 0, rows * sizeof(float), sums, 0, NULL, NULL),
        "clEnqueueReadBuffer");
  clReleaseMemObject(out);
  clReleaseMemObject(in);
  clReleaseKernel(kernel);
  // SKELETON
  //: // TODO: launch row_sums with one work-item for each row, and read its results into `sums`.
  // END

  for (size_t row = 0; row < rows; ++row) printf("%g\n", sums[row]);
  clReleaseProgram(program);
  clReleaseCommandQueue(queue);
  clReleaseContext(context);
  free(sums);
  free(matrix.values);
  return 0;
}
