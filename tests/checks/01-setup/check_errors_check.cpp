#include "check_errors.hpp"

#include <array>
#include <optional>
#include <span>

#include "check/check.hpp"
#include "machines.hpp"

namespace workbook::check::setup {
namespace {

class CheckErrors : public Check {
 protected:
  // A code of a vendor's own, which the specification does not list.
  static constexpr cl_int kVendorCode = -9999;
  // That, and every real failure that the specification gives these queries.
  static constexpr std::array<cl_int, 7> kFailures = {
      CL_OUT_OF_HOST_MEMORY, kVendorCode,       CL_OUT_OF_RESOURCES,   CL_INVALID_VALUE,
      CL_INVALID_PLATFORM,   CL_INVALID_DEVICE, CL_INVALID_DEVICE_TYPE};

  struct Outcome {
    cl_uint total = 0;
    std::optional<CallFailed> thrown{};
  };

  template <typename Function>
  static Outcome outcome_of(const Function& function) {
    try {
      return {.total = function()};
    } catch (const CallFailed& failed) {
      return {.thrown = failed};
    } catch (const std::exception& other) {
      throw std::runtime_error(fmt::format("\"{}\", which is not a CallFailed", other.what()));
    }
  }

  static Outcome run() {
    return ask("total_compute_units", [] { return outcome_of(total_compute_units); });
  }

  static std::string in_words(cl_int status) {
    return fmt::format("{} ({})", ocl::error_name(status), status);
  }

  static testing::AssertionResult tells_of(const CallFailed& thrown, cl_int status,
                                           const std::string& function) {
    auto right = that(thrown.status == status, Kind::wrong_value,
                      "the exception's status is {}, expected {}", in_words(thrown.status),
                      in_words(status));
    if (!right) return right;
    return that(thrown.function.find(function) != std::string::npos, Kind::wrong_value,
                "the exception names the call \"{}\", but it was {} that failed", thrown.function,
                function);
  }

  static testing::AssertionResult handles(cl_int status, const std::string& function) {
    describe("check_status({}, \"{}\")", status, function);
    const Outcome outcome = call([&] {
      return outcome_of([&] {
        check_status(status, function);
        return cl_uint{0};
      });
    });
    if (status == CL_SUCCESS) {
      return that(!outcome.thrown, Kind::wrong_value,
                  "check_status threw, though the status is CL_SUCCESS");
    }
    if (outcome.thrown) return tells_of(*outcome.thrown, status, function);
    return failure({Kind::task_not_done, "check_status did not throw for " + in_words(status)});
  }

  static testing::AssertionResult adds_up(const trace::PlayedMachine& shown,
                                          const std::string& advice) {
    const Outcome outcome = run();
    show_output("total_compute_units()",
                outcome.thrown ? "an exception" : std::to_string(outcome.total));
    cl_uint expected = 0;
    for (const trace::PlayedDevice& device : devices_of(shown)) expected += device.compute_units;
    if (outcome.thrown) {
      const cl_int status = outcome.thrown->status;
      const bool none = status == CL_DEVICE_NOT_FOUND || status == CL_PLATFORM_NOT_FOUND_KHR;
      return failure(
          {Kind::exception,
           fmt::format("total_compute_units threw for {} from {}, expected it to "
                       "return {}{}{}",
                       in_words(status), outcome.thrown->function, expected, sketch(shown),
                       none ? "\nThat status only says that there is nothing to list." : advice)});
    }
    return that(outcome.total == expected, Kind::wrong_value,
                "total_compute_units returned {}, expected {}{}{}", outcome.total, expected,
                sketch(shown), advice);
  }

  static testing::AssertionResult reports(const char* label, const NumberedCall& turn,
                                          cl_int status, std::span<const NumberedCall> later = {}) {
    describe("a machine with {}; call {} of {} fails{}", label, turn.nth, turn.function,
             later.empty() ? "" : ", and so does every later call");
    trace::fail_call(turn.function, turn.nth, status);
    for (const NumberedCall& other : later)
      trace::fail_call(other.function, other.nth, CL_OUT_OF_RESOURCES);
    const Outcome outcome = run();
    const std::vector<trace::ApiCall>& calls = last_call().calls;
    const auto failed = std::find_if(calls.begin(), calls.end(), [&](const trace::ApiCall& made) {
      return made.code == status;
    });
    if (failed == calls.end()) {
      return failure({Kind::task_not_done,
                      "total_compute_units made fewer calls than the last time\n"
                      "It has to ask again each time that it runs."});
    }
    const auto failed_later = [&](const trace::ApiCall& made) {
      return made.code != CL_SUCCESS && made.code == outcome.thrown->status;
    };
    if (outcome.thrown && std::any_of(failed + 1, calls.end(), failed_later)) {
      return failure({.kind = Kind::task_not_done,
                      .message = fmt::format(
                          "{} failed with {}, and your code did not report it\n"
                          "Your code continued, and threw for a later call's {}.",
                          turn.function, in_words(status), in_words(outcome.thrown->status)),
                      .frames = failed->frames});
    }
    if (outcome.thrown) return tells_of(*outcome.thrown, status, turn.function);
    return failure(
        {.kind = Kind::task_not_done,
         .message = fmt::format(
             "{} failed with {}, but total_compute_units returned {} as if nothing had failed\n"
             "It should throw CallFailed.",
             turn.function, in_words(status), outcome.total),
         .frames = failed->frames});
  }

  // A run without failures shows which calls this answer makes. Then each of them fails in turn.
  static testing::AssertionResult reports_every_failure(const char* label, const Layout& layout) {
    // What follows from an ignored failure is not the cause.
    for (const cl_int code : {CL_INVALID_VALUE, CL_INVALID_PLATFORM, CL_INVALID_DEVICE}) {
      trace::expect_error(code);
    }
    if (auto right = on_machine(label, layout, adds_up); !right) return right;
    std::vector<NumberedCall> turns = numbered_calls();
    std::erase_if(turns,
                  [](const NumberedCall& turn) { return !turn.function.starts_with("clGet"); });
    for (const NumberedCall& turn : turns) {
      for (const cl_int status : kFailures) {
        if (auto right = reports(label, turn, status); !right) return right;
      }
    }
    for (std::size_t i = 0; i + 1 < turns.size(); ++i) {
      auto right = reports(label, turns[i], CL_OUT_OF_HOST_MEMORY, std::span(turns).subspan(i + 1));
      if (!right) return right;
    }
    return testing::AssertionSuccess();
  }
};

TEST_F(CheckErrors, ThrowsForAllButSuccess) {
  EXPECT_TRUE(handles(CL_SUCCESS, "clGetPlatformIDs"));
  EXPECT_TRUE(handles(CL_INVALID_VALUE, "clGetDeviceInfo"));
  EXPECT_TRUE(handles(CL_DEVICE_NOT_FOUND, "clGetDeviceIDs"));
  EXPECT_TRUE(handles(CL_PLATFORM_NOT_FOUND_KHR, "clGetPlatformIDs"));
  EXPECT_TRUE(handles(kVendorCode, "clGetPlatformInfo"));
  for (cl_int status = -1; status >= CL_INVALID_DEVICE_PARTITION_COUNT; --status) {
    ASSERT_TRUE(handles(status, "clGetDeviceInfo"));
  }
}

TEST_F(CheckErrors, ReportsEveryFailedCall) {
  EXPECT_TRUE(reports_every_failure("one CPU", {{kCpu}}));
  EXPECT_TRUE(reports_every_failure("2 platforms", {{kGpu, kAccelerator}, {kCpu, kGpu, kGpu}}));
  Layout crowded(kHundreds, Types{kCpu});
  crowded.emplace_back(kHundreds, kGpu);
  EXPECT_TRUE(on_machine("hundreds of platforms and devices", crowded, adds_up));
}

TEST_F(CheckErrors, TellsAnEmptyPlatformFromAFailure) {
  EXPECT_TRUE(reports_every_failure("two empty platforms", {{}, {kGpu, kCpu}, {}, {kCpu}}));
  EXPECT_TRUE(reports_every_failure("only an empty platform", {{}}));
}

TEST_F(CheckErrors, TellsNoDriverFromAFailure) {
  EXPECT_TRUE(reports_every_failure("no driver", {}));
}

}  // namespace
}  // namespace workbook::check::setup
