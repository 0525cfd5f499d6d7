// These are given. Each prints a message and ends the program if it fails.
#pragma once

#include <CL/cl.h>

typedef struct {
  int rows;
  int columns;
  float* values;  // Free it with free().
} Matrix;

Matrix read_matrix(const char* path);

// `call` names the OpenCL function that has returned `status`.
void check(cl_int status, const char* call);

// The first device of the first platform.
cl_device_id first_device(void);

// Builds the kernels in a file. Release the result with clReleaseProgram.
cl_program build_file(cl_context context, cl_device_id device, const char* path);
