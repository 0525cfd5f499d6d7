#include "helpers.h"

#include <stdio.h>
#include <stdlib.h>

static void require(int condition, const char* path) {
  if (condition) return;
  fprintf(stderr, "cannot read %s\n", path);
  exit(1);
}

Matrix read_matrix(const char* path) {
  Matrix matrix = {0, 0, NULL};
  FILE* file = fopen(path, "r");
  require(file != NULL && fscanf(file, "%d %d", &matrix.rows, &matrix.columns) == 2, path);
  require(matrix.rows > 0 && matrix.columns > 0, path);
  const size_t count = (size_t)matrix.rows * matrix.columns;
  matrix.values = calloc(count, sizeof(float));
  require(matrix.values != NULL, path);
  for (size_t i = 0; i < count; ++i) require(fscanf(file, "%f", &matrix.values[i]) == 1, path);
  fclose(file);
  return matrix;
}

void check(cl_int status, const char* call) {
  if (status == CL_SUCCESS) return;
  fprintf(stderr, "%s has returned the error %d\n", call, status);
  exit(1);
}

cl_device_id first_device(void) {
  cl_platform_id platform = NULL;
  cl_device_id device = NULL;
  check(clGetPlatformIDs(1, &platform, NULL), "clGetPlatformIDs");
  check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL), "clGetDeviceIDs");
  return device;
}

cl_program build_file(cl_context context, cl_device_id device, const char* path) {
  static char text[1 << 16];
  FILE* file = fopen(path, "r");
  require(file != NULL, path);
  text[fread(text, 1, sizeof text - 1, file)] = '\0';
  require(feof(file), path);
  fclose(file);

  const char* source = text;
  cl_int status = CL_SUCCESS;
  cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, &status);
  check(status, "clCreateProgramWithSource");
  status = clBuildProgram(program, 1, &device, "", NULL, NULL);
  if (status != CL_SUCCESS && clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG,
                                                    sizeof text, text, NULL) == CL_SUCCESS)
    fprintf(stderr, "%s\n", text);
  check(status, "clBuildProgram");
  return program;
}
