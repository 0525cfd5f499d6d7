// Answers that call OpenCL from several threads.
#include <future>
#include <mutex>
#include <thread>

#include "host.hpp"

namespace workbook::trace::tests {
namespace {

// Runs each on a thread of its own. None starts before all threads are there.
void on_threads(const std::vector<std::function<void()>>& bodies) {
  std::promise<void> go;
  const std::shared_future<void> ready = go.get_future();
  std::vector<std::thread> threads;
  threads.reserve(bodies.size());
  for (const auto& body : bodies) {
    threads.emplace_back([ready, &body] {
      ready.wait();
      body();
    });
  }
  go.set_value();
  for (std::thread& thread : threads) thread.join();
}

STRICT_RULE("kernel-shared-by-threads") {
  cl_kernel kernel = new_kernel("int");
  std::mutex mutex;
  const auto use = [&] {
    std::unique_lock lock(mutex, std::defer_lock);
    if (!wrong) lock.lock();
    const size_t items = 1;
    clSetKernelArg(kernel, 0, 4, data.data());
    clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &items, nullptr, 0, nullptr, nullptr);
  };
  on_threads({use, use});
}

struct TwoFills {
  // With `takes_turns`, the second thread starts its fill when the first has waited for its own.
  TwoFills(bool takes_turns, bool share_a_buffer) {
    std::promise<void> first_done;
    const std::array queues{host.queue, host.new_queue()};
    const std::array buffers{host.buffer, share_a_buffer ? host.buffer : host.new_buffer()};
    const auto fill = [&](std::size_t i) {
      if (i == 1 && takes_turns) first_done.get_future().wait();
      clEnqueueFillBuffer(queues.at(i), buffers.at(i), host.data.data(), 4, 0, 4, 0, nullptr,
                          nullptr);
      clFinish(queues.at(i));
      if (i == 0 && takes_turns) first_done.set_value();
    };
    on_threads({[&] { fill(0); }, [&] { fill(1); }});
  }

  static bool may_overlap() { return !command_at(1).behind.contains(0); }

  Host host;
};

TEST(Threads, ThatEachWaitForTheirOwnCommandsOverlap) {
  const TwoFills fills(false, false);
  EXPECT_TRUE(TwoFills::may_overlap());
  EXPECT_EQ(fills.host.mistakes(), std::vector<std::string>{});
}

TEST(Threads, ThatTakeTurnsPutTheirCommandsInOrder) {
  const TwoFills fills(true, true);
  EXPECT_EQ(fills.host.mistakes(), std::vector<std::string>{});
  if (os::other_threads() == os::OtherThreads::blocked) {
    EXPECT_FALSE(TwoFills::may_overlap());
  }
}

TEST(Threads, ThatDoNotTakeTurnsMayNotShareABuffer) {
  EXPECT_EQ(TwoFills(false, true).host.mistakes(),
            std::vector<std::string>{"missing-dependency-across-queues"});
}

TEST(Threads, MaySetAUserEventForEachOther) {
  Host host;
  cl_event gate = host.new_gate();
  host.fill(host.queue, {gate});
  std::thread setter([gate] {
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
    clSetUserEventStatus(gate, CL_COMPLETE);
  });
  EXPECT_EQ(clFinish(host.queue), CL_SUCCESS);
  setter.join();
  EXPECT_EQ(host.mistakes(), std::vector<std::string>{});
}

}  // namespace
}  // namespace workbook::trace::tests
