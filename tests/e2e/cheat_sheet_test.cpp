// The code of docs/student/cheat-sheet.md, word for word, with what it takes for granted.
#include "code_blocks.hpp"
#include "command.hpp"
#include "ocl/bindings.hpp"
#include "ocl/device.hpp"

namespace workbook {
namespace {

class CheatSheet : public testing::Test {
 protected:
  void SetUp() override {
    for (const std::string& block : code_blocks(
             parse_markdown(read_file(the_course().root / "docs/student/cheat-sheet.md")))) {
      if (block.starts_with("kernel ")) {
        kernel = block;
      } else {
        host_code.push_back(block);
      }
    }
  }

  std::string kernel;
  std::vector<std::string> host_code;
  std::vector<float> values{1, 2, 3};
  float* data = values.data();
  cl_int n = 3;
};

TEST_F(CheatSheet, HasOnlyHostCodeThatRunsBelow) {
  const std::string here =
      squeezed(read_file(the_course().root / "tests/e2e/cheat_sheet_test.cpp"));
  EXPECT_FALSE(host_code.empty());
  for (const std::string& block : host_code) EXPECT_TRUE(contains(here, squeezed(block))) << block;
}

TEST_F(CheatSheet, DoublesWithTheCApi) {
  const char* src = kernel.c_str();
  cl_platform_id platform = nullptr;
  cl_device_id dev = nullptr;
  cl_int err = CL_SUCCESS;

  clGetPlatformIDs(1, &platform, nullptr);  // There may be several.
  clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &dev, nullptr);
  cl_context ctx = clCreateContext(nullptr, 1, &dev, nullptr, nullptr, &err);
  cl_command_queue q = clCreateCommandQueue(ctx, dev, 0, &err);
  cl_program p = clCreateProgramWithSource(ctx, 1, &src, nullptr, &err);
  clBuildProgram(p, 1, &dev, "-cl-std=CL1.2", nullptr, nullptr);
  // On -11, print clGetProgramBuildInfo's CL_PROGRAM_BUILD_LOG.
  cl_kernel k = clCreateKernel(p, "twice", &err);
  const size_t bytes = n * sizeof(float);  // n is a cl_int.
  cl_mem b = clCreateBuffer(ctx, CL_MEM_READ_WRITE, bytes, nullptr, &err);
  clEnqueueWriteBuffer(q, b, CL_TRUE, 0, bytes, data, 0, nullptr, nullptr);
  clSetKernelArg(k, 0, sizeof(cl_mem), &b);
  clSetKernelArg(k, 1, sizeof(cl_int), &n);
  const size_t group = 64;
  const size_t all = (n + group - 1) / group * group;
  clEnqueueNDRangeKernel(q, k, 1, nullptr, &all, &group, 0, nullptr, nullptr);
  clEnqueueReadBuffer(q, b, CL_TRUE, 0, bytes, data, 0, nullptr, nullptr);
  clReleaseMemObject(b);
  clReleaseKernel(k);
  clReleaseProgram(p);
  clReleaseCommandQueue(q);
  clReleaseContext(ctx);

  EXPECT_EQ(values, (std::vector<float>{2, 4, 6}));
}

TEST_F(CheatSheet, DoublesWithTheBindingsAndAgainWithEvents) {
  const std::string& src = kernel;
  const cl::Device dev(ocl::choose_device());
  const size_t bytes = n * sizeof(float);
  const size_t group = 64;
  const size_t all = group;

  cl::Context ctx(dev);
  cl::CommandQueue q(ctx, dev, CL_QUEUE_PROFILING_ENABLE);
  cl::Program p(ctx, src);
  p.build("-cl-std=CL1.2");
  cl::Kernel k(p, "twice");
  cl::Buffer b(ctx, CL_MEM_READ_WRITE, bytes);
  q.enqueueWriteBuffer(b, CL_TRUE, 0, bytes, data);
  k.setArg(0, b);
  k.setArg(1, n);
  q.enqueueNDRangeKernel(k, cl::NullRange, {all}, {group});
  q.enqueueReadBuffer(b, CL_TRUE, 0, bytes, data);
  EXPECT_EQ(values, (std::vector<float>{2, 4, 6}));

  cl::Event sent;
  cl::Event done;
  q.enqueueWriteBuffer(b, CL_FALSE, 0, bytes, data, nullptr, &sent);
  const std::vector<cl::Event> after{sent};
  q.enqueueNDRangeKernel(k, cl::NullRange, {all}, {group}, &after, &done);
  done.wait();
  const cl_ulong ns = done.getProfilingInfo<CL_PROFILING_COMMAND_END>() -
                      done.getProfilingInfo<CL_PROFILING_COMMAND_START>();
  static_cast<void>(ns);  // A coarse clock may give 0.
  q.enqueueReadBuffer(b, CL_TRUE, 0, bytes, data);
  EXPECT_EQ(values, (std::vector<float>{4, 8, 12}));
}

}  // namespace
}  // namespace workbook
