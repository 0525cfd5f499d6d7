#include "device_enqueue.hpp"

#include "asking.hpp"
#include "check/session.hpp"
#include "offers.hpp"
#include "trace/recorder/script.hpp"

namespace workbook::check {
namespace {

class DeviceEnqueue : public Check {
 protected:
  static constexpr cl_command_queue_properties kDefaultQueue =
      CL_QUEUE_ON_DEVICE | CL_QUEUE_ON_DEVICE_DEFAULT | CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
  static constexpr int kLimit = 4;

  // What watched_enqueue.cl is told, and what it notes.
  struct Watch {
    cl_int room = 0;  // How many calls of enqueue_kernel may succeed.
    cl_int calls = 0;
    cl_int early = 0;   // Whether the first child may start before its parent has ended.
    cl_int widest = 0;  // The largest global size.
  };

  struct Game {
    int n = 0;
    int winners = 0;
    int group = 0;
    int room = 2;

    // It leaves a remainder, and a count that is too low gives another share.
    [[nodiscard]] int prize() const { return n < 100 ? 100 : 2'000'000'011; }
  };

  struct Played {
    std::vector<int> scores{};
    std::vector<int> before{};
    Launched run{};
    Watch watch{};
  };

  DeviceEnqueue() {
    require_feature(offers::device_enqueue(), "device-side enqueue");
    trace::leave_untraced("a kernel that launches others");
  }

  static Dialect watched() {
    return offers::newer_language(given_source("13-optional-features/watched_enqueue.cl"));
  }

  static Watch swap_watch(Watch watch) {
    const cl::Buffer buffer = buffer_of(std::vector{watch});
    cl::Kernel swap(answer_program("device_enqueue", watched()), "workbook_swap_watch");
    swap.setArg(0, buffer);
    const cl::CommandQueue queue = make_queue();
    queue.enqueueNDRangeKernel(swap, cl::NullRange, cl::NDRange(1));
    return contents_of<Watch>(queue, buffer).front();
  }

  static cl::CommandQueue own_device_queue() {
    const cl_queue_properties properties[] = {CL_QUEUE_PROPERTIES, kDefaultQueue, 0};
    cl_int status = CL_SUCCESS;
    cl::CommandQueue queue(
        clCreateCommandQueueWithProperties(context()(), device()(), properties, &status));
    ocl::check(status, "clCreateCommandQueueWithProperties");
    return queue;
  }

  // The winners are spread evenly, and the last player is one of them.
  static std::vector<int> scores_for(Game game) {
    std::vector<int> scores = random_vector<int>(game.n, -9, kLimit);
    for (int k = 0; k < game.winners; ++k)
      scores[game.n - 1 - std::int64_t{k} * game.n / game.winners] = random_int(kLimit + 1, 9);
    return scores;
  }

  static Played play(Game game) {
    describe("n = {}, limit {}, {}, prize {}{}", game.n, kLimit, count_of(game.winners, "winner"),
             game.prize(),
             game.room < 2
                 ? fmt::format(", the queue is full after {}", count_of(game.room, "call"))
                 : "");
    reword_findings([](Finding& finding) { finding.file = "device_enqueue.cl"; });
    const cl::Kernel kernel =
        answer_kernel("device_enqueue", "share_prize",
                      "global const int* scores, global int* accounts, global int* winners, "
                      "global int* count, global int* failed, int limit, int prize, int n",
                      watched());
    const cl::CommandQueue device_queue = own_device_queue();
    Played played{scores_for(game), random_vector<int>(game.n, -20, 20)};
    swap_watch({.room = game.room});
    // The list of winners starts as zeros, so that a work-item too many finds a valid index.
    played.run = launch(
        kernel, {{game.n}, {game.group}},
        {input("scores", played.scores), in_out("accounts", played.before),
         in_out("winners", std::vector<int>(game.n)), in_out("count", std::vector<int>{0}),
         in_out("failed", std::vector<int>{0}), value(kLimit), value(game.prize()), value(game.n)});
    played.watch = swap_watch({});
    return played;
  }

  static testing::AssertionResult launches_in_order(const Watch& watch, Game game) {
    if (watch.calls == 0)
      return that(false, Kind::task_not_done, "share_prize never calls enqueue_kernel");
    if (watch.calls > 2) {
      return that(false, Kind::task_not_done,
                  "enqueue_kernel is called {} times, and 2 are enough\n"
                  "It is not one call for the whole group, as a barrier is: each work-item that "
                  "reaches it makes a launch of its own.",
                  watch.calls);
    }
    if (watch.early != 0) {
      return that(false, Kind::missing_dependency,
                  "the first child may start while share_prize is still counting winners\n"
                  "Only CLK_ENQUEUE_FLAGS_WAIT_KERNEL waits for all of the parent's groups.");
    }
    return that(game.winners > 0 || watch.calls == 1, Kind::task_not_done,
                "a second child is launched, though nobody has won\n"
                "There is no share to compute, and a launch needs at least one work-item.");
  }

  static testing::AssertionResult pays(const Played& played, Game game) {
    if (auto in_order = launches_in_order(played.watch, game); !in_order) return in_order;
    const bool full = played.watch.calls > game.room;
    const int share = full || game.winners == 0 ? 0 : game.prize() / game.winners;
    std::vector<int> expected = played.before;
    for (int i = 0; i < game.n; ++i) expected[i] += played.scores[i] > kLimit ? share : 0;
    const auto source = [&](Index at) {
      return fmt::format("it held {}, and that player's score is {}", played.before[at.x],
                         played.scores[at.x]);
    };
    const auto cause = [&](const std::vector<Index>& /*wrong*/) -> std::string {
      if (full || played.watch.widest >= game.winners) return "";
      return fmt::format(
          "The largest launch from the device has {}. Was *count read before the parent had ended? "
          "What a block takes from a variable is copied when the block is made.",
          count_of(played.watch.widest, "work-item"));
    };
    const std::vector<int> accounts = played.run.result<int>("accounts").values;
    if (auto right = same_values("accounts", accounts, expected, {source, cause}); !right)
      return right;
    const int failed = played.run.result<int>("failed")(0);
    return that(failed == (full ? 1 : 0), Kind::wrong_value, "*failed is {}, though {}", failed,
                full ? fmt::format("call {} of enqueue_kernel has failed\n"
                                   "Only its result says so. Compare each with CLK_SUCCESS.",
                                   game.room + 1)
                     : "no call of enqueue_kernel has failed\nCLK_SUCCESS is 0.");
  }

  static testing::AssertionResult makes_queue(const cl::Device& on, bool offered) {
    reword_findings([](Finding& finding) {
      if (finding.frames.empty()) finding.file = "device_enqueue.cpp";
    });
    const cl::Context fresh(on);
    const cl::CommandQueue queue = call([&] { return make_device_queue(fresh, on); });
    if (auto asked = asking::no_call_failed(); !asked) return asked;
    if (!offered || queue() == nullptr) {
      return that(offered == (queue() != nullptr), Kind::task_not_done,
                  "make_device_queue returns {}",
                  offered ? "an empty queue, though this device has device-side enqueue"
                          : "a queue, though this device lacks device-side enqueue");
    }
    const auto bits = queue.getInfo<CL_QUEUE_PROPERTIES>();
    return that(
        (bits & kDefaultQueue) == kDefaultQueue, Kind::wrong_argument,
        "the queue lacks {}, so get_default_queue() would not find it",
        (bits & CL_QUEUE_ON_DEVICE) == 0 ? "CL_QUEUE_ON_DEVICE" : "CL_QUEUE_ON_DEVICE_DEFAULT");
  }
};

TEST_F(DeviceEnqueue, SharesThePrize) {
  for (const Game game : {Game{4, 2, 4}, {7, 3, 4}, {1, 1, 8}, {37, 37, 1}, {100'003, 30'011, 64}})
    ASSERT_TRUE(pays(play(game), game));
}

TEST_F(DeviceEnqueue, LaunchesWhatIsNeeded) {
  for (const Game game : {Game{5, 0, 4}, {9, 4, 4}, {10'007, 3, 32}, {10'007, 1'009, 256}}) {
    const Played played = play(game);
    ASSERT_TRUE(pays(played, game));
    // It may be rounded up to whole groups.
    const int items = played.watch.widest;
    ASSERT_TRUE(that(items >= game.winners && items <= game.winners + 256, Kind::task_not_done,
                     "the largest launch from the device has {}\n"
                     "The one that pays should have a work-item for each winner.",
                     count_of(items, "work-item")));
  }
}

TEST_F(DeviceEnqueue, ReportsAFullQueue) {
  for (const int room : {0, 1}) {
    const Game game{6, 3, 4, room};
    ASSERT_TRUE(pays(play(game), game));
  }
}

TEST_F(DeviceEnqueue, MakesTheDefaultQueue) {
  describe("your own device");
  EXPECT_TRUE(makes_queue(device(), true));
}

TEST_F(DeviceEnqueue, AsksBeforeMakingIt) {
  for (const auto& [version, offered] :
       {std::pair{"3.0", false}, {"1.2", false}, {"2.0", true}, {"3.0", true}, {"2.1", true}}) {
    describe("an OpenCL {} device {} the feature", version, offered ? "with" : "without");
    const cl::Device played = asking::play_alone({.name = "A GPU",
                                                  .type = CL_DEVICE_TYPE_GPU,
                                                  .version = fmt::format("OpenCL {} GPU", version),
                                                  .device_enqueue = offered});
    ASSERT_TRUE(makes_queue(played, offered));
  }
}

}  // namespace
}  // namespace workbook::check
