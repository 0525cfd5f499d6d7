// Multiplies a matrix by a vector, and takes a norm, with CLBlast.
#define CL_TARGET_OPENCL_VERSION 120
#include <clblast_c.h>
#include <stdio.h>

enum { N = 100 };

int main(void) {
  static float values[N * N];
  for (int i = 0; i < N * N; ++i) values[i] = (float)(i % 7);
  cl_device_id device;
  clGetDeviceIDs(NULL, CL_DEVICE_TYPE_ALL, 1, &device, NULL);
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
  cl_mem a = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof values, values, NULL);
  cl_mem y = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, N * sizeof(float), values, NULL);
  if (CLBlastSgemv(CLBlastLayoutRowMajor, CLBlastTransposeNo, N, N, 1, a, 0, N, a, 0, 1, 2, y, 0, 1,
                   &queue, NULL) != CLBlastSuccess ||
      CLBlastSnrm2(N, a, 0, y, 0, 1, &queue, NULL) != CLBlastSuccess)
    return 1;
  clEnqueueReadBuffer(queue, a, CL_TRUE, 0, sizeof(float), values, 0, NULL, NULL);
  printf("%.1f\n", values[0]);
  return 0;
}
