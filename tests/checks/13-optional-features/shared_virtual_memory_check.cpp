#include "shared_virtual_memory.hpp"

#include <fmt/ranges.h>

#include "asking.hpp"
#include "offers.hpp"
#include "trace/recorder/svm.hpp"

namespace workbook::check {
namespace {

class SharedVirtualMemory : public Check {
 protected:
  using Rows = std::vector<std::vector<cl_int>>;
  using Results = std::optional<std::vector<cl_int>>;

  SharedVirtualMemory() {
    require_feature(offers::shared_virtual_memory(), "shared virtual memory");
    option_ = offers::newer_language().options;
    queue_ = make_queue();
    program_ = given_program(kKernelFile, {.options = option_, .prelude = definition()});
  }

  void move_to(const trace::PlayedDevice& played) {
    const cl::Device one = asking::play_alone(played);
    const cl::Context own(one);
    queue_ = cl::CommandQueue(own, one);
    program_ = cl::Program(own, definition() + given_source(kKernelFile));
    program_.build(option_.c_str());
  }

  static Rows rows_of(const std::vector<int>& lengths) {
    Rows rows;
    for (const int length : lengths) rows.push_back(random_vector<cl_int>(length, -99, 99));
    return rows;
  }

  // Each call gets a new kernel, which remembers no pointers of the call before.
  [[nodiscard]] cl::Kernel kernel_for(const Rows& rows) const {
    for (std::size_t i = 0; i < std::min<std::size_t>(rows.size(), 8); ++i)
      show_input(fmt::format("rows[{}]", i), fmt::format("{{{}}}", fmt::join(rows[i], ", ")));
    trace::inspect_launches([rows](const Command& launch) { return inspect(launch, rows); });
    return {program_, "walk"};
  }

  testing::AssertionResult walks(const Rows& rows) const {
    const cl::Kernel walk = kernel_for(rows);
    const Results results = call([&] { return walk_lists(queue_, walk, rows); });
    if (!results) {
      return that(false, Kind::task_not_done,
                  "walk_lists returns nothing, though this device shares memory\n"
                  "Every 2.x device does, and a later one if CL_DEVICE_SVM_CAPABILITIES has the "
                  "coarse-grained bit. It may have other bits too.");
    }
    if (auto once = launched("walk", 1); !once) return once;
    std::vector<cl_int> expected;
    for (const std::vector<cl_int>& row : rows) {
      cl_int& result = expected.emplace_back(start());
      for (const cl_int value : row) result = (3 * result + value) % 10007;
    }
    return same_values("results", *results, expected);
  }

  testing::AssertionResult declines(const Rows& rows) const {
    const cl::Kernel walk = kernel_for(rows);
    const Results results = call([&] { return walk_lists(queue_, walk, rows); });
    if (auto asked = asking::no_call_failed(); !asked) return asked;
    return that(!results, Kind::task_not_done,
                "walk_lists returns results, though this device has no shared virtual memory\n"
                "Ask it first, and return std::nullopt.");
  }

  cl::CommandQueue queue_;

 private:
  static constexpr const char* kKernelFile = "13-optional-features/walk.cl";

  // One value for all checks, so that the kernel is built once.
  static cl_int start() {
    static const cl_int value = random_int(2, 9);
    return value;
  }
  static std::string definition() { return fmt::format("#define START {}\n", start()); }

  // A CPU's kernel can follow any of the host's pointers, so its results would prove nothing.
  static std::optional<Finding> inspect(const Command& launch, const Rows& rows) {
    if (launch.global != trace::Ids{rows.size(), 1, 1} || launch.offset != trace::Ids{}) {
      return Finding{Kind::wrong_argument,
                     fmt::format("walk is launched with {} work-items, and there are {} rows\n"
                                 "It has no guard, and each work-item takes a whole list.",
                                 launch.global[0], rows.size())};
    }
    const auto* lists = static_cast<const List*>(trace::svm_argument(launch.kernel, 0));
    if (lists == nullptr) {
      return Finding{Kind::wrong_argument,
                     "the argument of walk is not in shared virtual memory\n"
                     "Allocate the Lists with clSVMAlloc, and use clSetKernelArgSVMPointer."};
    }
    if (trace::reach_of(launch.kernel, lists, rows.size() * sizeof(List)) != trace::Reach::named) {
      return Finding{Kind::out_of_bounds,
                     fmt::format("the argument of walk has no room for {} Lists of {} bytes\n"
                                 "The size that clSVMAlloc takes counts bytes.",
                                 rows.size(), sizeof(List))};
    }
    for (std::size_t i = 0; i < rows.size(); ++i) {
      if (auto found = follow(launch.kernel, lists[i].first, i, rows[i])) return found;
    }
    return std::nullopt;
  }

  static std::optional<Finding> follow(cl_kernel kernel, const Node* node, std::size_t list,
                                       const std::vector<cl_int>& row) {
    const auto link = [&](std::size_t nodes_before) {
      return nodes_before == 0
                 ? fmt::format("lists[{}].first", list)
                 : fmt::format("`next` in node {} of list {}", nodes_before - 1, list);
    };
    std::size_t count = 0;
    for (; node != nullptr; node = node->next, ++count) {
      if (auto found = judge_pointer(kernel, node, link(count))) return found;
      if (count == row.size()) {
        return Finding{Kind::wrong_argument, link(count) +
                                                 " points to a node, but the row ends there\n"
                                                 "Only a null pointer stops the kernel."};
      }
      if (node->value != row[count]) {
        return Finding{
            Kind::wrong_argument,
            fmt::format("node {} of list {} holds {}, expected {}\nCounted from `first`, "
                        "a list has its row's values in the row's order.",
                        count, list, node->value, row[count])};
      }
    }
    if (count == row.size()) return std::nullopt;
    return Finding{Kind::wrong_argument, fmt::format("{} is null, but the row continues with {}",
                                                     link(count), row[count])};
  }

  // The message lacks its subject.
  static std::optional<Finding> judge_pointer(cl_kernel kernel, const Node* node,
                                              const std::string& name) {
    if (trace::is_poison(static_cast<std::uint32_t>(reinterpret_cast<std::uintptr_t>(node)))) {
      return Finding{
          Kind::uninitialised,
          name +
              " has never been set\nA new allocation holds garbage, not zeros. Store a null "
              "pointer where a list ends."};
    }
    switch (trace::reach_of(kernel, node, sizeof(Node))) {
      case trace::Reach::not_shared:
        return Finding{Kind::wrong_argument,
                       name +
                           " does not point to a node in shared memory\n"
                           "A GPU can follow a pointer only into memory from clSVMAlloc, not into "
                           "a vector or to what `new` made."};
      case trace::Reach::freed:
        return Finding{Kind::use_after_release,
                       name +
                           " points into memory that has been freed\n"
                           "The nodes must live until the kernel has finished."};
      case trace::Reach::not_named:
        return Finding{Kind::wrong_argument,
                       name +
                           " points into an allocation of which the kernel has not been told\n"
                           "A driver copies only the arguments' allocations to the device. Name "
                           "each of the others, all in one call of clSetKernelExecInfo."};
      default:
        return std::nullopt;
    }
  }

  std::string option_;
  cl::Program program_;
};

TEST_F(SharedVirtualMemory, WalksOneList) {
  for (const int length : {1, 3, 1009}) {
    describe("one list of {}", length);
    ASSERT_TRUE(walks(rows_of({length})));
  }
}

TEST_F(SharedVirtualMemory, WalksManyLists) {
  describe("lists of 3, 1, 2");
  ASSERT_TRUE(walks(rows_of({3, 1, 2})));
  describe("263 lists of 1 to 5");
  EXPECT_TRUE(walks(rows_of(random_vector<int>(263, 1, 5))));
}

TEST_F(SharedVirtualMemory, CopesWithEmptyLists) {
  for (const std::vector<int>& lengths : {std::vector{0, 2, 0, 1, 0}, {0, 0}}) {
    describe("lists of {}", fmt::join(lengths, ", "));
    ASSERT_TRUE(walks(rows_of(lengths)));
  }
}

TEST_F(SharedVirtualMemory, AsksBeforeSharing) {
  const Rows rows = rows_of({2, 1});
  for (const char* version : {"OpenCL 1.2 ", "OpenCL 3.0 "}) {
    move_to({.name = "A GPU", .type = CL_DEVICE_TYPE_GPU, .version = version});
    describe("an {}device that shares no memory", version);
    ASSERT_TRUE(declines(rows));
  }
  move_to({.name = "A GPU", .type = CL_DEVICE_TYPE_GPU, .version = "OpenCL 2.0 "});
  describe("an OpenCL 2.0 device that shares coarse-grained");
  ASSERT_TRUE(walks(rows));

  move_to({.name = "A CPU",
           .version = "OpenCL 3.0 ",
           .svm = CL_DEVICE_SVM_COARSE_GRAIN_BUFFER | CL_DEVICE_SVM_FINE_GRAIN_BUFFER});
  describe("an OpenCL 3.0 device that shares in two ways");
  EXPECT_TRUE(walks(rows));
}

TEST_F(SharedVirtualMemory, CleansUpWhenMemoryRunsOut) {
  const Rows rows = rows_of({2, 1});
  describe("lists of 2, 1");
  ASSERT_TRUE(walks(rows));
  const int allocations = last_call().count("clSVMAlloc");
  for (int nth = 1; nth <= allocations; ++nth) {
    describe("lists of 2, 1; call {} of clSVMAlloc returns null", nth);
    const cl::Kernel walk = kernel_for(rows);
    trace::fail_call("clSVMAlloc", nth, CL_MEM_OBJECT_ALLOCATION_FAILURE);
    const bool threw = call([&] {
      try {
        walk_lists(queue_, walk, rows);
        return false;
      } catch (const std::exception&) {
        return true;
      }
    });
    ASSERT_TRUE(that(threw, Kind::task_not_done,
                     "walk_lists returns as usual, though an allocation has failed\n"
                     "clSVMAlloc gives no error code. Test its pointer, and throw."));
  }
}

}  // namespace
}  // namespace workbook::check
