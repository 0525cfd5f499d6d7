// The tracer on the real driver, through the recorder.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <cstring>
#include <numeric>
#include <set>

#include "engine/installation.hpp"
#include "engine/machine.hpp"
#include "engine/process.hpp"
#include "ocl/bindings.hpp"
#include "ocl/device.hpp"
#include "ocl/program.hpp"
#include "os/os.hpp"
#include "random_kernel.hpp"
#include "text/text.hpp"
#include "trace/kernel/provenance.hpp"
#include "trace/recorder.hpp"

namespace workbook::trace {
namespace {

class Tracer : public testing::Test {
 protected:
  struct Ran {
    std::vector<cl_uint> data{};
    std::vector<Finding> findings{};
    std::shared_ptr<const Trace> trace{};
    std::vector<Finding> order_matters{};

    [[nodiscard]] std::string first() const {
      if (findings.empty()) return "nothing";
      return fmt::format("{} on line {}: {}", name_of(findings[0].kind), findings[0].line,
                         findings[0].message);
    }
  };

  struct Setting {
    std::size_t items = 8;
    std::size_t group = 8;
    std::size_t words = RandomKernel::kWords;
    bool traced = true;
    const char* options = "";
    std::optional<RunOrder> order{};
  };

  // Runs the first kernel, whose argument starts as 0, 1, 2 and so on.
  static Ran run_kernel(const std::string& source, Setting setting) {
    static const Installation installation = find_installation();
    static cl_device_id device = [] {
      os::set_environment("POCL_CACHE_DIR", kernel_cache(installation));
      // With its usual method, PoCL 7.1 gets a plain kernel wrong that PoCL 3.1 and Intel get right.
      os::set_environment("POCL_WORK_GROUP_METHOD", "cbs");
      return ocl::choose_device();
    }();
    Ran ran{std::vector<cl_uint>(setting.words)};
    std::iota(ran.data.begin(), ran.data.end(), 0);
    // PoCL's optimiser gets some right kernels with barriers wrong.
    start_recorder({.device = device,
                    .clang = setting.traced ? to_text(installation.clang) : "",
                    .unoptimised = true,
                    .default_options = ocl::portable_options(device, ""),
                    .run_order = setting.order,
                    .report = [&](const ReportEntry& entry) {
                      if (entry.type == ReportEntry::Type::order_matters)
                        ran.order_matters.push_back(entry.finding);
                      if (entry.type == ReportEntry::Type::finding)
                        ran.findings.push_back(entry.finding);
                    }});
    const cl::Context context{cl::Device(device)};
    cl::Program program(context, source);
    program.build(setting.options);
    set_answer_file(program(), "answer.cl");
    std::vector<cl::Kernel> kernels;
    program.createKernels(&kernels);
    const cl::Buffer data(context, CL_MEM_COPY_HOST_PTR, 4 * setting.words, ran.data.data());
    kernels.at(0).setArg(0, data);
    const cl::CommandQueue queue(context);
    cl::Event done;
    try {
      queue.enqueueNDRangeKernel(kernels[0], cl::NullRange, setting.items, setting.group, nullptr,
                                 &done);
      ran.trace = command_of(done())->trace;
    } catch (const cl::Error&) {
      if (ran.findings.empty()) throw;
    }
    queue.enqueueReadBuffer(data, CL_TRUE, 0, 4 * setting.words, ran.data.data());
    end_check();
    start_recorder({.device = device});
    return ran;
  }

  // The body starts on line 2.
  static Ran run_body(const std::string& body, Setting setting) {
    return run_kernel(
        "kernel void k(global uint* data) { const int i = get_global_id(0), item = "
        "get_local_id(0);\n" +
            body + "\n}",
        setting);
  }

  static void expect_first(const std::string& body, const std::string& start, Setting setting) {
    const std::string found = run_body(body, setting).first();
    EXPECT_TRUE(found.starts_with(start)) << body << "\ndraws " << found;
  }

  static void expect_first(const std::string& body, const std::string& start) {
    expect_first(body, start, {});
  }

  static void expect_same_output(unsigned first_seed, unsigned count) {
    for (unsigned seed = first_seed; seed < first_seed + count; ++seed) {
      const std::string source = RandomKernel(seed).text(12);
      const Ran traced = run_kernel(source, {.items = 24});
      ASSERT_EQ(traced.first(), "nothing") << source;
      ASSERT_NE(traced.trace, nullptr);
      ASSERT_EQ(traced.data, run_kernel(source, {.items = 24, .traced = false}).data) << source;
    }
  }
};

TEST_F(Tracer, LeavesTheOutputOfRandomKernelsAsItIs) {
  expect_same_output(1, 4);
}

TEST_F(Tracer, KeepsValuesAlsoOfLocalMemory) {
  const Ran ran = run_body(R"(local uint4 tile[2][4];
      tile[item / 4][item % 4] = (uint4)(i, 1, 2, 30 + i);
      barrier(CLK_LOCAL_MEM_FENCE);
      data[i] += tile[1][2].w;)",
                           {});
  const Trace& trace = *ran.trace;
  std::vector<std::string> story;
  for (const Access& access : trace.accesses) {
    std::vector<cl_uint> words(access.size / 4);
    std::memcpy(words.data(), trace.bytes_of(access).data(), access.size);
    if (access.item == 5)
      story.push_back(fmt::format("{}: {} {}", access.line, trace.where(access), words.back()));
  }
  EXPECT_EQ(story, (std::vector<std::string>{"3: tile[1][1] 35", "5: tile[1][2] 36", "5: data[5] 5",
                                             "5: data[5] 41"}));
}

TEST_F(Tracer, KeepsTheReadsOfABufferOfAnySize) {
  const Ran ran = run_body("data[i] += data[1020];", {.words = 1021});
  EXPECT_EQ(ran.trace->accesses.size(), 3U * 8);
}

TEST_F(Tracer, ChecksEachArrayAgainstItsOwnBounds) {
  expect_first("local uint a[8], b[8]; b[item] = 0;\na[item + 1] = 1;",
               "out_of_bounds on line 3: work-item 7 writes a[8], but a has only 8 elements");
  expect_first("uint own[2][3] = {{0}};\ndata[i] = own[0][i];",
               "out_of_bounds on line 3: work-item 3 uses index 3 in own");
  expect_first("uint own[4] = {0}; uint* p = own;\np[i] = 1;",
               "out_of_bounds on line 3: work-item 4 writes outside the private variable own");
  expect_first("constant char* text = \"abc\";\ndata[i] = text[i];",
               "out_of_bounds on line 3: work-item 4 reads");
}

TEST_F(Tracer, ChecksBoundsInEveryGroupAndRacesInTheFirstAndTheLast) {
  const Setting large{.items = 64'000, .group = 64, .words = 64'000};
  expect_first("data[i == 20001 ? -1 : i] = 1;",
               "out_of_bounds on line 2: work-item 20001 writes data[-1]", large);
  expect_first("data[i == 63999 ? i - 1 : i] = i;", "data_race on line 2: a race on data[63998]",
               large);
  expect_first("data[i == 63999 ? 0 : i] = i;", "data_race on line 2: a race on data[0]", large);
}

TEST_F(Tracer, FollowsUnsetValuesToWhereTheyMatter) {
  expect_first(R"(local uint tile[8]; uint4 v; uint unused = tile[item] * 2;
      v.xz = i; const uint4 w = v.zyxw + unused * (i < 0 ? 0 : 1);
      struct { char c; uint set, unset; } s, t; s.set = v.z; t = s;
      data[i] = select(w.y, v.x, 1u) + (i < 8 ? t.set : t.unset);)",
               "nothing");
  expect_first("uint16 v; v.lo = 1; v.s89ab = 2;\ndata[i] = v.hi.s3 + v.hi.s4;",
               "uninitialised on line 3: work-item 0 stores a value");
  expect_first("uint4 v; v.w = 1;\ndata[i] = v.x;",
               "uninitialised on line 3: work-item 0 stores a value");
  expect_first("local uint4 tile[8]; tile[item].z = 1;\ndata[i] = tile[item].y;",
               "uninitialised on line 3");
  expect_first("struct { uint set, unset; } s, t; s.set = 1; t = s;\nif (t.unset) data[i] = 1;",
               "uninitialised on line 3: work-item 0 makes a decision");
  expect_first("local uint tile[8];\nconst uint at = tile[item];\ndata[at] = 1;",
               "uninitialised on line 3: work-item 0 reads tile[0], which no work-item");
}

TEST_F(Tracer, TellsABarrierThatIsMissedFromOneThatNobodyReaches) {
  expect_first("if (item < 3) for (int k = 0; k < data[0]; ++k) barrier(CLK_LOCAL_MEM_FENCE);",
               "nothing");
  expect_first("if (item < 3) return;\nbarrier(CLK_LOCAL_MEM_FENCE);",
               "barrier_divergence on line 2: only 5 of the 8");
  expect_first("if (item > 2) barrier(CLK_LOCAL_MEM_FENCE);\nif (item < 3) return;",
               "barrier_divergence on line 2: only 5 of the 8");
  expect_first("for (int k = 0; k < 2; ++k)\nif (k == item % 2) barrier(CLK_LOCAL_MEM_FENCE);",
               "barrier_divergence on line 3");
}

TEST_F(Tracer, TakesTheWaitForACopyForNoBarrier) {
  const std::string copy = R"(local uint tile[8], other[8];
      event_t done = async_work_group_strided_copy(tile, data, 8, 2, 0);
      other[item] = i;
      wait_group_events(1, &done);
      )";
  const Ran right = run_body(copy + "data[100 + i] = tile[7 - item];", {});
  EXPECT_EQ(right.first(), "nothing");
  EXPECT_EQ(right.data[101], 12U);
  expect_first(copy + "data[100 + i] = other[7 - item];", "data_race on line 6");
  expect_first("local uint tile[8];\nasync_work_group_copy(tile, data, 8, 0);",
               "missing_wait on line 3");
}

TEST_F(Tracer, MarksTheBarrierThatLacksAFenceAndTheFenceThatIsNoBarrier) {
  const auto with = [](const std::string& between) {
    return "local uint tile[8]; tile[item] = i;\n" + between + ";\ntile[7 - item] += 1;";
  };
  const Finding flag = run_body(with("barrier(CLK_GLOBAL_MEM_FENCE)"), {}).findings.at(0);
  EXPECT_EQ(std::pair(flag.rule, flag.line), std::pair(std::string("race-missing-local-fence"), 3));
  const Finding fence = run_body(with("mem_fence(CLK_LOCAL_MEM_FENCE)"), {}).findings.at(0);
  EXPECT_EQ(std::pair(fence.rule, fence.line), std::pair(std::string("race-fence-for-barrier"), 3));
}

TEST_F(Tracer, KeepsAGroupsOwnMemoryInEveryOrder) {
  const std::string body = R"(local uint tile[4]; uint own[2] = {i, 0}; uint* kept = own;
      tile[item] = 100 + i;
      barrier(CLK_LOCAL_MEM_FENCE);
      data[20 + i] = atomic_inc(data);
      data[40 + i] = tile[3 - item] + *kept;)";
  const auto tickets_in = [&](RunOrder order) {
    const Ran ran = run_body(body, {.items = 12, .group = 4, .order = order});
    EXPECT_EQ(ran.first(), "nothing");
    for (cl_uint i = 0; i < 12; ++i) EXPECT_EQ(ran.data[40 + i], 103 + i / 4 * 8);
    return std::vector(ran.data.begin() + 20, ran.data.begin() + 32);
  };
  using Tickets = std::vector<cl_uint>;
  const Tickets forwards = tickets_in(RunOrder::forwards);
  EXPECT_EQ(tickets_in(RunOrder::backwards), Tickets(forwards.rbegin(), forwards.rend()));
  // Group 1 runs after the first atomic function of group 0.
  const Tickets overlapping = tickets_in(RunOrder::overlapping);
  EXPECT_EQ(Tickets(overlapping.begin() + 4, overlapping.begin() + 8), (Tickets{1, 2, 3, 4}));
  const Tickets in_step = tickets_in(RunOrder::in_step);
  EXPECT_TRUE(std::ranges::is_sorted(in_step));

  const Ran all = run_body(body, {.items = 12, .group = 4});
  EXPECT_EQ(Tickets(all.data.begin() + 20, all.data.begin() + 32), forwards);
  ASSERT_EQ(all.order_matters.size(), 3U);
  EXPECT_EQ(all.order_matters[0].field("element"), "data[20]");
  EXPECT_EQ(all.order_matters[0].line, 5);
}

TEST_F(Tracer, LetsFloatsBeAddedInAnyOrder) {
  const std::string source = R"(kernel void k(global float* sum) {
      volatile global uint* bits = (volatile global uint*)sum;
      uint found = 0, expected;
      do {
        expected = found;
        found = atomic_cmpxchg(bits, expected, as_uint(as_float(expected) + 1.0f / (1 + get_global_id(0))));
      } while (found != expected);
    })";
  const Ran ran = run_kernel(source, {.items = 64});
  EXPECT_NE(ran.data[0], run_kernel(source, {.items = 64, .order = RunOrder::backwards}).data[0]);
  EXPECT_EQ(ran.first(), "nothing");
  EXPECT_TRUE(ran.order_matters.empty());
}

TEST_F(Tracer, ReportsAMistakeThatOnlyAnotherOrderShows) {
  const Ran ran = run_body(R"(local uint count;
      if (item == 0) atomic_xchg(&count, 0);
      atomic_inc(&count);)",
                           {});
  EXPECT_EQ(ran.findings.at(0).rule, "race-atomic-overwrites");
  EXPECT_EQ(ran.findings.at(0).line, 3);
  expect_first(
      "if (i == 0) atomic_xchg(data + 5, 1);\ndata[20 + i] = 12 / (5 - atomic_or(data + 5, 0));",
      "crash on line 3: the kernel goes wrong in some orders", {.items = 2, .group = 1});
}

TEST_F(Tracer, FollowsAnOutputBackToItsInputs) {
  const Ran ran = run_body(R"(local uint tile[9];
      const uint own = data[10 + i];
      tile[item] = own;
      if (item == 0) tile[8] = 77;
      barrier(CLK_LOCAL_MEM_FENCE);
      data[100 + i] = own + tile[item + 1] + data[50];
      vstore4(vload4(i, data + 200) + vload4(i, data + 300), i, data + 400);)",
                           {});
  using Words = std::set<std::int64_t>;
  const auto words_in = [](const std::vector<ReadBytes>& all) {
    Words words;
    for (const ReadBytes& bytes : all) words.insert(bytes.address / 4);
    return words;
  };
  const auto provenance = [&](std::int64_t word) {
    return provenance_of(*ran.trace, *ran.trace->last_write_to(0, 4 * word), 4 * word, 4);
  };
  EXPECT_EQ(words_in(provenance(102).inputs), (Words{13, 50}));
  EXPECT_EQ(words_in(provenance(102).possible), (Words{12, 13, 50}));
  EXPECT_EQ(words_in(provenance(107).inputs), Words{50});
  EXPECT_EQ(provenance(107).fillers.at(0)->line, 5);
  EXPECT_EQ(words_in(provenance(405).inputs), (Words{205, 305}));
}

TEST_F(Tracer, FindsARaceBehindALoopThatFillsTheLog) {
  expect_first(R"(uint sum = 0;
      for (int k = 0; k < 300000; ++k) sum += data[8 + k % 64];
      data[i / 2] = sum + i;)",
               "data_race on line 4");
}

TEST_F(Tracer, BlamesAReadOutOfBoundsForTheEndlessLoopThatFollows) {
  expect_first(
      "const uint end = data[1020 + i];\nfor (uint k = 1; k != end; k += 1 - (end == 0)) {}",
      "out_of_bounds on line 2: work-item 4 reads data[1024]");
}

// Drivers differ in whether they count an array that their optimiser has removed.
TEST_F(Tracer, HoldsDeclaredLocalMemoryToTheLimitOfAGpu) {
  expect_first("local uint a[8191], b[1]; a[item] = 1; b[0] = 1;", "nothing");
  expect_first("local uint a[8192], b[1]; a[item] = 1; b[0] = 1;",
               "portability on line 0: k needs 32772 bytes of local memory");
}

TEST_F(Tracer, NamesADivisionByZeroOnEveryProcessor) {
  expect_first("data[i] = 12 / (i - 3);",
               "crash on line 2: work-item 3 divides an integer by zero");
}

TEST_F(Tracer, NamesWhatItCannotTraceAndBlamesNobody) {
  expect_first("data[i] = data[i] ?: 1;",
               "machine on line 0: the workbook cannot check this kernel, because it cannot trace "
               "a ?: without its middle operand (answer.cl:2)");
}

using SlowTracer = Tracer;

TEST_F(SlowTracer, LeavesTheOutputOfManyRandomKernelsAsItIs) {
  expect_same_output(100, 16);
}

// Oclgrind shares no code with the tracer.
TEST_F(SlowTracer, AgreesWithOclgrind) {
  try {
    run({.command = {"oclgrind", "--version"}});
  } catch (const std::runtime_error&) {
    GTEST_SKIP() << "Oclgrind is not installed";
  }
  const std::vector<std::pair<std::string, std::string>> kinds = {
      {"nothing", "nothing"},
      {"data_race", "data race"},
      {"out_of_bounds", "Invalid read"},
      {"uninitialised", "Uninitialized value"},
      {"barrier_divergence", "divergence detected"}};
  const ScratchFolder folder;
  for (unsigned seed = 0; seed < 15; ++seed) {
    const auto mistake = static_cast<RandomKernel::Mistake>(seed % kinds.size());
    const std::string source = RandomKernel(seed).text(6, mistake);
    const auto& [ours, theirs] = kinds[seed % kinds.size()];
    EXPECT_TRUE(run_kernel(source, {}).first().starts_with(ours)) << source;
    write_file(folder.path() / "random.cl", source);
    const Outcome outcome =
        run({.command = {"oclgrind", "--data-races", "--build-options", "-cl-opt-disable",
                         mistake == RandomKernel::Mistake::unset_value ? "--uninitialized"
                                                                       : "--check-api",
                         to_text(find_installation().build / "bin" / "bare_launch"), "random.cl"},
             .folder = folder.path()});
    EXPECT_TRUE(outcome.succeeded()) << outcome.output << source;
    EXPECT_TRUE(contains(outcome.output.empty() ? "nothing" : outcome.output, theirs))
        << outcome.output << source;
  }
}

}  // namespace
}  // namespace workbook::trace
