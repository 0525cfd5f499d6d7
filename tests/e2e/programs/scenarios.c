// A plain C program for the tests of `workbook sanitize`. Its argument says what it does. The tests
// find the line of each mistake by the comment at its end.
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { N = 16384, BYTES = N * sizeof(int) };

static const char* scenario;
static cl_device_id device;
static cl_context context;
static cl_command_queue queue, second;
static cl_program program;

static int is(const char* name) {
  return strcmp(scenario, name) == 0;
}

static int* numbers(void) {
  int* values = malloc(BYTES);
  for (int i = 0; i < N; ++i) values[i] = i;
  return values;
}

static cl_mem new_buffer(int* values) {
  return clCreateBuffer(context, values ? CL_MEM_COPY_HOST_PTR : 0, BYTES, values, NULL);
}

static void set_up(void) {
  static char source[4096] = "#define SOMETHING 1\n\n";
  FILE* file = fopen("scenarios.cl", "r");
  fread(source + strlen(source), 1, sizeof source - 32, file);
  fclose(file);
  cl_platform_id platform;
  clGetPlatformIDs(1, &platform, NULL);
  const cl_device_type type = is("gpu") ? CL_DEVICE_TYPE_GPU : CL_DEVICE_TYPE_ALL;
  if (clGetDeviceIDs(platform, type, 1, &device, NULL) != CL_SUCCESS) exit(5);  // no device
  context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
  queue = clCreateCommandQueue(context, device, 0, NULL);
  second = clCreateCommandQueue(context, device, 0, NULL);
  const char* text = source;
  program = clCreateProgramWithSource(context, 1, &text, NULL, NULL);
  if (clBuildProgram(program, 0, NULL, "-I .", NULL, NULL) != CL_SUCCESS) exit(6);
}

// Prints what only the real driver knows, and goes on with a program from its binary.
static void use_binary(void) {
  size_t size, items;
  char options[100];
  clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL);
  unsigned char* binary = malloc(size);
  clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof binary, &binary, NULL);
  clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_OPTIONS, sizeof options, options, NULL);
  clGetDeviceInfo(device, CL_DEVICE_MAX_WORK_GROUP_SIZE, sizeof items, &items, NULL);
  printf("%zu bytes, options '%s', groups of %zu\n", size, options, items);
  clReleaseProgram(program);
  program = clCreateProgramWithBinary(context, 1, &device, &size, (void*)&binary, NULL, NULL);
  clBuildProgram(program, 0, NULL, NULL, NULL, NULL);
  free(binary);
}

static cl_kernel new_kernel(const char* name, cl_mem in, cl_mem out) {
  const int n = N;
  cl_kernel kernel = clCreateKernel(program, name, NULL);
  clSetKernelArg(kernel, 0, sizeof in, &in);
  clSetKernelArg(kernel, 1, sizeof out, &out);
  clSetKernelArg(kernel, 2, sizeof n, &n);
  return kernel;
}

static long sum_of(const int* values) {
  long sum = 0;
  for (int i = 0; i < N; ++i) sum += values[i];  // sum
  return sum;
}

// A write on one queue, and a launch and a read on the other.
static void* pipeline(void* kernel_name) {
  int* values = numbers();
  int* results = malloc(is("small array") ? BYTES - 4 : BYTES);
  cl_mem in = new_buffer(NULL), out = new_buffer(NULL);
  cl_kernel kernel = new_kernel(kernel_name, in, out);
  const size_t global = N, local = is("large group") ? 512 : is("bad group") ? 100 : 64;
  cl_event written, read;
  const size_t filled = is("unset") ? BYTES / 2 : BYTES;
  clEnqueueWriteBuffer(second, in, CL_FALSE, 0, filled, values, 0, NULL, &written);  // write
  clFlush(second);
  if (is("changed")) values[7] = 0;
  if (is("freed")) free(values), values = NULL;
  const cl_uint waits = is("no dependency") ? 0 : 1;
  const cl_event* list = waits ? &written : NULL;
  clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &global, &local, waits, list, NULL);  // launch
  clEnqueueReadBuffer(queue, out, CL_FALSE, 0, BYTES, results, 0, NULL, &read);        // read
  if (is("never waits")) exit(0);
  if (is("saves early")) fwrite(results, 1, BYTES, fopen("results", "w"));
  if (is("touched") || is("crash")) sum_of(results);
  if (is("crash") || is("small array")) *(volatile int*)NULL = 0;
  clWaitForEvents(1, &read);
  clFinish(second);
  if (!is("bad group")) printf("%ld\n", sum_of(results));
  if (!is("leak")) clReleaseMemObject(out);
  if (is("released")) clEnqueueReadBuffer(queue, out, CL_TRUE, 0, 4, results, 0, 0, 0);  // released
  clReleaseMemObject(in);
  clReleaseKernel(kernel);
  clReleaseEvent(written);
  clReleaseEvent(read);
  free(values);
  free(results);
  return NULL;
}

static void CL_CALLBACK open_gate(cl_event event, cl_int status, void* gate) {
  clSetUserEventStatus(gate, CL_COMPLETE);
}

// A launch that waits for a user event, which a callback sets, or nothing does.
static void gated(void) {
  int* values = numbers();
  cl_mem in = new_buffer(values), out = new_buffer(NULL);
  cl_kernel kernel = new_kernel("reverse", in, out);
  cl_event gate = clCreateUserEvent(context, NULL), marker;
  const size_t global = N, local = 64;
  clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &global, &local, 1, &gate, NULL);
  clEnqueueMarkerWithWaitList(second, 0, NULL, &marker);
  if (is("gated")) clSetEventCallback(marker, CL_COMPLETE, open_gate, gate);
  clFlush(second);
  clFinish(queue);  // deadlock
  _exit(0);
}

// Each round makes its own objects, and no round waits.
static void many_commands(long rounds) {
  cl_event never_set = clCreateUserEvent(context, NULL);
  for (long round = 0; round < rounds; ++round) {
    cl_command_queue own = round % 2 ? queue : second;
    cl_mem buffer = clCreateBuffer(context, 0, 64, NULL, NULL);
    cl_event event;
    clEnqueueFillBuffer(own, buffer, &round, sizeof round, 0, 64, 0, NULL, &event);
    clReleaseEvent(event);
    clReleaseMemObject(buffer);
  }
  clFinish(queue);
  clFinish(second);
  clReleaseEvent(never_set);
}

int main(int count, char** words) {
  scenario = words[1];
  set_up();
  if (is("binary")) use_binary();
  if (is("gated") || is("deadlock")) gated();
  if (is("many")) many_commands(atol(words[2]));
  pthread_t threads[4];
  for (int i = 0; i < 4 && is("threads"); ++i) pthread_create(&threads[i], 0, pipeline, "add_one");
  for (int i = 0; i < 4 && is("threads"); ++i) pthread_join(threads[i], NULL);
  const int has_kernel = is("kernel") || is("interrupted");
  for (int i = 0; i < (has_kernel ? 3 : 1); ++i) pipeline(has_kernel ? words[2] : "add_one");
  if (is("interrupted")) kill(getppid(), SIGTERM), pause();
  clReleaseProgram(program);
  clReleaseCommandQueue(queue);
  clReleaseCommandQueue(second);
  clReleaseContext(context);
  return is("status") ? 7 : 0;
}
