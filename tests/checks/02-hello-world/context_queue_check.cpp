#include "context_queue.hpp"

#include "check/check.hpp"
#include "objects.hpp"

namespace workbook::check {
namespace {

class ContextQueue : public Check {
 protected:
  // Two GPUs of a kind, so that only its handle tells a device from the others.
  static std::vector<cl_device_id> play_three_devices() {
    const trace::PlayedMachine machine = trace::play({
        {"Processors", {{"the CPU", CL_DEVICE_TYPE_CPU}}},
        {"Graphics",
         {{"the first GPU", CL_DEVICE_TYPE_GPU}, {"the second GPU", CL_DEVICE_TYPE_GPU}}},
    });
    return {machine[0].devices[0].id, machine[1].devices[0].id, machine[1].devices[1].id};
  }

  static std::string device_name(cl_device_id id) {
    return cl::Device(id).getInfo<CL_DEVICE_NAME>();
  }

  static testing::AssertionResult opens(cl_device_id id) {
    const Connection connection = call([&] { return open_connection(id); });
    if (auto exists = handed_over("the context", connection.context); !exists) return exists;
    const cl::Context own_context(connection.context);
    if (auto exists = handed_over("the queue", connection.queue); !exists) return exists;
    const cl::CommandQueue queue(connection.queue);

    const std::vector<cl::Device> devices = own_context.getInfo<CL_CONTEXT_DEVICES>();
    if (devices.size() != 1 || devices.front()() != id) {
      std::string names;
      for (const cl::Device& one : devices)
        names += (names.empty() ? "" : " and ") + device_name(one());
      return that(false, Kind::task_not_done, "the context is for {}, expected {} alone", names,
                  device_name(id));
    }
    if (queue.getInfo<CL_QUEUE_CONTEXT>()() != own_context()) {
      return that(false, Kind::task_not_done,
                  "the queue belongs to another context than the one that you return");
    }
    return that(
        (queue.getInfo<CL_QUEUE_PROPERTIES>() & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) == 0,
        Kind::task_not_done,
        "the queue is out-of-order\nWith 0 for its properties, a queue runs its commands in "
        "order.");
  }

  static Connection opened(cl_device_id id) {
    const Connection connection = call([&] { return open_connection(id); });
    EXPECT_TRUE(handed_over("the context", connection.context));
    EXPECT_TRUE(handed_over("the queue", connection.queue));
    return connection;
  }

  static testing::AssertionResult closes(Connection connection) {
    call([&] { close_connection(connection); });
    if (trace::references_to(connection.queue) > 0) {
      return that(false, Kind::leak,
                  "the queue is still there after close_connection\nReleasing a context does not "
                  "release what was created in it.");
    }
    return that(trace::references_to(connection.context) == 0, Kind::leak,
                "the context is still there after close_connection\nReleasing a queue does not "
                "release its context.");
  }

  // The recorder would find this leak too, but could not say on which way out it happens.
  static testing::AssertionResult left_no_context(const char* failed) {
    const Recording& did = last_call();
    return that(did.count("clCreateContext") <= did.count("clReleaseContext"), Kind::leak,
                "when {} fails, the context is never released\nThe caller gets an exception, and "
                "no handle. Release the context before you throw.",
                failed);
  }
};

TEST_F(ContextQueue, OpensAContextAndAQueue) {
  describe("this machine's device");
  EXPECT_TRUE(opens(device()()));
}

TEST_F(ContextQueue, UsesTheGivenDevice) {
  for (cl_device_id id : play_three_devices()) {
    describe("{}, on a machine with a CPU and two GPUs", device_name(id));
    EXPECT_TRUE(opens(id));
  }
}

TEST_F(ContextQueue, ClosesWhatItOpened) {
  describe("two connections, open at the same time");
  const Connection first = opened(device()());
  const Connection second = opened(device()());
  ASSERT_TRUE(
      that(first.context != second.context && first.queue != second.queue, Kind::task_not_done,
           "two connections share an object\nEach call creates a context and a queue of its own."));
  EXPECT_TRUE(closes(first));
  EXPECT_TRUE(closes(second));
}

TEST_F(ContextQueue, ThrowsAndLeavesNothingBehind) {
  const cl::Device real = device();
  for (const char* function : {"clCreateContext", "clCreateCommandQueue"}) {
    EXPECT_TRUE(reports_failure_of(function, [&] { open_connection(real()); }));
    EXPECT_TRUE(left_no_context(function));
  }
}

}  // namespace
}  // namespace workbook::check
