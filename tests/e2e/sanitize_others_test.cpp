// `workbook sanitize` on programs and libraries from Debian's packages, and its page.
#include "chromium.hpp"
#include "sanitize.hpp"

namespace workbook {
namespace {

class SlowSanitizeOthers : public Sanitize {
 protected:
  void build(const std::vector<std::string>& command) const {
    const Outcome built = run({.command = command, .folder = folder()});
    ASSERT_TRUE(built.succeeded()) << built.output;
  }

  void expect_clean(const std::vector<std::string>& command) {
    const Json report = report_on(command);
    EXPECT_EQ(outcome_.code, 0) << outcome_.output;
    EXPECT_EQ(errors_in(report), Json::array());
  }

  void expect_same_with_kernels_checked(const std::vector<std::string>& command) {
    expect_clean(command);
    EXPECT_EQ(outcome_.standard_output, plain_output_of(command));
    EXPECT_TRUE(has(outcome_.output, "Kernels were checked"));
    EXPECT_FALSE(has(outcome_.output, "Not checked")) << outcome_.output;
  }
};

TEST_F(SlowSanitizeOthers, Clinfo) {
  // Otherwise the size of the device's memory follows what is free at the moment.
  const std::vector<std::string> command = {"env", "POCL_MEMORY_LIMIT=1", "clinfo", "--raw"};
  expect_clean(command);
  EXPECT_EQ(outcome_.standard_output, plain_output_of(command));
  EXPECT_TRUE(has(outcome_.standard_output, "CL_DEVICE_MAX_WORK_GROUP_SIZE"));
}

TEST_F(SlowSanitizeOthers, Clpeak) {
  expect_clean({"clpeak", "--kernel-latency"});
  EXPECT_TRUE(has(outcome_.standard_output, "Kernel launch latency"));
  EXPECT_TRUE(has(outcome_.output, "as a sample"));
  // It never fills its input, but nor does it read its output.
  EXPECT_TRUE(has(outcome_.output, "warning: work-item 0 reads A[0]"));
}

TEST_F(SlowSanitizeOthers, ClBlast) {
  build({"cc", "with_clblast.c", "-lclblast", "-lOpenCL"});
  expect_same_with_kernels_checked({"./a.out"});
}

TEST_F(SlowSanitizeOthers, OpenCv) {
  build({"c++", "-I/usr/include/opencv4", "with_opencv.cpp", "-lopencv_imgproc", "-lopencv_core"});
  expect_same_with_kernels_checked(
      {"env", "OPENCV_OPENCL_DEVICE=:CPU:", "OPENCV_OPENCL_CACHE_ENABLE=0", "./a.out"});
}

TEST_F(SlowSanitizeOthers, PyOpenCl) {
  std::vector<std::string> command = {"env", "XDG_CACHE_HOME=" + to_text(folder() / "cache"),
                                      "/usr/bin/python3", "with_pyopencl.py"};
  expect_same_with_kernels_checked(command);
  command.emplace_back("forget");
  expect_error(report_on(command), "missing-dependency-across-queues", "with_pyopencl.py",
               "# copy");
}

TEST_F(SlowSanitizeOthers, ThePageShowsCommandsTimesAndTraffic) {
  static_cast<void>(report_on(scenario({"no dependency"}), {"--show"}));
  const fs::path page = installed().cache / "pictures/sanitize.html";
  EXPECT_TRUE(has(outcome_.output, "sanitize.html"));
  std::string shown = dom_of("file://" + to_text(page));
  shown.erase(0, shown.rfind("</script>"));
  for (const char* part :
       {"A missing wait:", ">Times<", ">Memory traffic<", "clEnqueueNDRangeKernel"})
    EXPECT_TRUE(has(shown, part));
}

}  // namespace
}  // namespace workbook
