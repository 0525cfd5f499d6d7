// A plain C program for the tests of `workbook sanitize`. Its argument says what it does. The tests
// find the line of each mistake by the comment at its end.
#define CL_TARGET_OPENCL_VERSION 200
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>
#include <linux/hw_breakpoint.h>
#include <linux/perf_event.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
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

static int has_watchpoints(void) {
  struct perf_event_attr wanted = {.type = PERF_TYPE_BREAKPOINT,
                                   .size = sizeof wanted,
                                   .bp_type = HW_BREAKPOINT_RW,
                                   .bp_addr = (size_t)&device,
                                   .bp_len = 1,
                                   .exclude_kernel = 1,
                                   .exclude_hv = 1};
  return syscall(SYS_perf_event_open, &wanted, 0, -1, -1, 0) >= 0;
}

// A read of one number. The C library looks beyond the end of the text before it.
static void small_read(const char* how) {
  struct {
    char text[8];
    int number;
  } both = {"text", 0};
  cl_mem buffer = new_buffer(numbers());
  clEnqueueReadBuffer(queue, buffer, CL_FALSE, 4, 4, &both.number, 0, NULL, NULL);  // one number
  puts(both.text);
  if (strcmp(how, "prints") == 0) printf("%d\n", both.number);  // too early
  if (strcmp(how, "saves") == 0) fwrite(&both.number, 4, 1, fopen("results", "w"));
  clFinish(queue);
  exit(both.number - 1);
}

// The kernel's input starts `skipped` elements into its allocation.
static void shared_memory(int skipped, int holds_pointer) {
  void* freed = clSVMAlloc(context, CL_MEM_READ_WRITE, BYTES, 0);
  if (freed == NULL) exit(5);
  int* in = clSVMAlloc(context, CL_MEM_READ_WRITE, BYTES + 4, 0);
  clSVMFree(context, freed);
  int* out = clSVMAlloc(context, CL_MEM_READ_WRITE, BYTES, 0);
  int* values = numbers();
  clEnqueueSVMMemcpy(queue, CL_TRUE, in + 1, values, BYTES, 0, NULL, NULL);
  if (holds_pointer) clEnqueueSVMMemcpy(queue, CL_TRUE, in, &out, sizeof out, 0, NULL, NULL);
  cl_kernel kernel = new_kernel(holds_pointer ? "follows" : "add_one", NULL, NULL);
  clSetKernelArgSVMPointer(kernel, 0, in + skipped);
  clSetKernelArgSVMPointer(kernel, 1, out);
  const size_t global = N, local = 64;
  clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &global, &local, 0, NULL, NULL);
  clEnqueueSVMMemcpy(queue, CL_TRUE, values, out, BYTES, 0, NULL, NULL);
  printf("%ld\n", sum_of(values));
  exit(0);
}

// Each kind of image is 4 pixels long in each direction, and the kernel paints up to `last`.
static void paint_images(int last) {
  const cl_image_format format = {CL_RGBA, CL_FLOAT};
  const cl_mem_object_type kinds[] = {CL_MEM_OBJECT_IMAGE1D, CL_MEM_OBJECT_IMAGE1D_ARRAY,
                                      CL_MEM_OBJECT_IMAGE2D_ARRAY, CL_MEM_OBJECT_IMAGE3D};
  const char* names[] = {"paint_row", "paint_rows", "paint_layers", "paint_volume"};
  const char* text =
      "#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable\n"
      "#define I (int)get_global_id(0)\n"
      "kernel void paint_row(write_only image1d_t a) { write_imagef(a, I, 1); }\n"
      "kernel void paint_rows(write_only image1d_array_t a) { write_imagef(a, (int2)(3, I), 1); }\n"
      "kernel void paint_layers(write_only image2d_array_t a) {\n"
      "  write_imagef(a, (int4)(3, I, 0, 0), 1); }\n"
      "kernel void paint_volume(write_only image3d_t a) { write_imagef(a, (int4)(0, 0, I, 0), 1); "
      "}";
  program = clCreateProgramWithSource(context, 1, &text, NULL, NULL);
  clBuildProgram(program, 0, NULL, NULL, NULL, NULL);
  for (int i = 0; i < 4; ++i) {
    const cl_image_desc shape = {kinds[i], 4, i < 2 ? 0 : 4, i < 3 ? 0 : 4,
                                 i == 1 || i == 2 ? 4 : 0};
    cl_mem image = clCreateImage(context, 0, &format, &shape, NULL, NULL);
    cl_kernel kernel = clCreateKernel(program, names[i], NULL);
    clSetKernelArg(kernel, 0, sizeof image, &image);
    const size_t global = last + 1;
    clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &global, NULL, 0, NULL, NULL);
  }
  clFinish(queue);
  _exit(0);
}

int main(int count, char** words) {
  scenario = words[1];
  if (is("has watchpoints")) return puts(has_watchpoints() ? "yes" : "no") < 0;
  set_up();
  if (is("small read")) small_read(words[2]);
  if (is("shared")) shared_memory(atoi(words[2]), count > 3);
  if (is("images")) paint_images(atoi(words[2]));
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
