#include "count_platforms.hpp"

#include "check/check.hpp"
#include "machines.hpp"
#include "text/text.hpp"

namespace workbook::check::setup {
namespace {

class CountPlatforms : public Check {
 protected:
  static testing::AssertionResult judge(const trace::PlayedMachine& shown,
                                        const std::string& advice) {
    const cl_uint count = ask("count_platforms", count_platforms);
    show_output("platforms", count);
    const bool like_success = count == 0 && last_call().calls.back().code == CL_SUCCESS;
    const std::string cause =
        like_success ? "\nYour call worked, and returned CL_SUCCESS, which is 0. The number itself "
                       "arrives through the call's last argument."
                     : advice;
    return that(count == shown.size(), Kind::wrong_value,
                "count_platforms returned {}, expected {}{}", count, shown.size(), cause);
  }

  static testing::AssertionResult counts(int platforms) {
    return on_machine(count_of(platforms, "platform"), Layout(platforms, Types{kCpu}), judge);
  }
};

TEST_F(CountPlatforms, CountsOnePlatform) {
  EXPECT_TRUE(counts(1));
  EXPECT_TRUE(on_machine("1 platform of 3 devices", {{kGpu, kGpu, kCpu}}, judge));
}

TEST_F(CountPlatforms, CountsSeveralPlatforms) {
  for (const int platforms : {2, 3, kHundreds}) EXPECT_TRUE(counts(platforms));
  EXPECT_TRUE(on_machine("2 platforms, of which one has no devices", {{}, {kGpu}}, judge));
  EXPECT_TRUE(counts(random_int(4, 40)));
}

TEST_F(CountPlatforms, ReturnsZeroWithoutADriver) {
  ASSERT_TRUE(on_machine("no driver", {}, judge));

  // A count that is kept between calls shows only if the call before left it above 0.
  ASSERT_TRUE(counts(2));
  describe("a machine with no driver, after one with 2 platforms");
  const trace::PlayedMachine bare = trace::play({});
  trace::fail_call("clGetPlatformIDs", 1, CL_PLATFORM_NOT_FOUND_KHR);
  EXPECT_TRUE(judge(bare,
                    "\nclGetPlatformIDs returned CL_PLATFORM_NOT_FOUND_KHR and left your count as "
                    "it was. Look at the status before you use the count."));
}

}  // namespace
}  // namespace workbook::check::setup
