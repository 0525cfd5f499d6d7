// `workbook try`, and the page of its runs.
#include <fmt/ranges.h>

#include <array>
#include <csignal>
#include <random>
#include <sstream>

#include "command.hpp"
#include "ocl/picture.hpp"
#include "os/pseudo_terminal.hpp"
#include "page_driver.hpp"

namespace workbook {
namespace {

constexpr const char* kTriedKernels = R"(
kernel void square(global const int* in, global int* out, int n) {
  const int i = get_global_id(0);
  if (i < n) out[i] = in[i] * in[i];
  if (i == 1) printf("I see %d\n", in[i]);
}
kernel void sum(global const float* in, global float* out, local float* part) {
  const int l = get_local_id(0);
  part[l] = in[get_global_id(0)];
  for (int half_size = get_local_size(0) / 2; half_size > 0; half_size /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (l < half_size) part[l] += part[l + half_size];
  }
  if (l == 0) out[get_group_id(0)] = part[0];
}
kernel void count(global const int* in, global int* bins) {
  local int own[4];
  const int l = get_local_id(0);
  if (l < 3) own[l] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  atomic_inc(&own[in[l]]);
  barrier(CLK_LOCAL_MEM_FENCE);
  if (l < 3) bins[l] += own[l];
}
kernel void invert(global const uchar* in, global uchar* out) {
  const int i = (get_global_id(2) * get_global_size(1) + get_global_id(1)) * get_global_size(0) +
                get_global_id(0);
  out[i] = 255 - in[i];
}
kernel void shift(read_only image2d_t in, write_only image2d_t out, sampler_t how) {
  const int2 at = (int2)(get_global_id(0), get_global_id(1));
  write_imagef(out, at, read_imagef(in, how, at + (int2)(1, 0)));
}
kernel void race(global int* out) { out[0] = get_global_id(0); }
struct Body { float mass; };
kernel void bodies(global struct Body* all) {}
)";

class Try : public Command {
 protected:
  void SetUp() override { write_file(folder() / "kernels.cl", kTriedKernels); }

  // `line` has the words after `try`, between spaces.
  [[nodiscard]] std::string printed(const std::string& line, int code = 0) const {
    std::vector<std::string> words{"try"};
    std::istringstream stream(line);
    for (std::string word; stream >> word;) words.push_back(word);
    const Outcome outcome = workbook(words);
    EXPECT_EQ(outcome.code, code) << line << "\n" << outcome.output;
    return outcome.output;
  }

  [[nodiscard]] std::string tried(const std::string& line, int code = 0) const {
    return printed("kernels.cl --kernel " + line, code);
  }

  // Tests run side by side, so each gives its page a name of its own.
  [[nodiscard]] std::string page_of(const std::string& stem, const std::string& line) const {
    write_file(folder() / (stem + ".cl"), kTriedKernels);
    const std::string output = printed(stem + ".cl --show --kernel " + line);
    return read_file(to_path(lines_of(output).back()));
  }
};

TEST_F(Try, PrintsTheArraysAndWhatTheKernelPrinted) {
  const std::string output = tried("square --global 8 --local 4 in=3,1,4,-1,5 out=6 n=5");
  EXPECT_TRUE(has(output, "in     3  1  4 -1 │  5\n"));
  EXPECT_TRUE(has(output, "out    9  1 16  1 │ 25  ?\n"));
  EXPECT_TRUE(has(output, "│ I see 1\n"));
  EXPECT_TRUE(has(output, "No mistake was found"));
  // The shorter array is the output, and still comes last.
  const std::string sums = tried("sum --global 4 --local 2 in=0.5,1,2,3 out=2 part=2");
  EXPECT_TRUE(has(sums.substr(sums.find("  in ")), "out   1.5   5\n"));
  EXPECT_TRUE(has(tried("count --global 4 --local 4 in=2,0,2,2 bins=3:10"), "bins  11 10 13\n"));
}

TEST_F(Try, HalvesCanBeStoredWithoutTheirExtension) {
  write_file(folder() / "halves.cl",
             "kernel void f(global ushort* bits, global float* out) {\n"
             "  vstore_half(1.5f, 0, (global half*)bits);\n"
             "  out[0] = vload_half(0, (global half*)bits);\n}\n");
  EXPECT_TRUE(has(printed("halves.cl --global 1 bits=1 out=1", 0), "1.5"));
}

TEST_F(Try, AFindingNamesItsLineAndExitsWith1) {
  const std::string stray = tried("square --global 8 in=3,1 out=3 n=3", 1);
  EXPECT_TRUE(has(stray, "work-item 2 reads in[2]"));
  EXPECT_TRUE(has(stray, fmt::format("kernels.cl:{}", line_with(kTriedKernels, "in[i] * in[i]"))));
  EXPECT_TRUE(has(tried("race --global 2 out=1", 1), "a race on out[0]"));
  EXPECT_TRUE(has(tried("sum --global 4 --local 4 in=4:1 out=1 part=3", 1), "part[3]"));
  write_file(folder() / "broken.cl", "kernel void f(global int* a) {\n  a[0] = b;\n}\n");
  EXPECT_TRUE(has(printed("broken.cl --global 1 a=1", 1), "broken.cl:2"));
}

TEST_F(Try, AWrongArgumentIsNamedWithTheSignature) {
  for (const auto& [words, says] : std::vector<std::pair<std::string, std::string>>{
           {"--global 2 in=1,2 out=2", "the argument n is missing"},
           {"--global 2 in=1,2 out=2 n=2 m=1", "no argument m"},
           {"--global 2 in=1,2 out=2 n=2 n=2", "n is given twice"},
           {"--global 2 in=1,2.5 out=2 n=2", "in=1,2.5 is wrong: \"2.5\" is not a whole number"},
           {"--global 2 in=1,2/3 out=2 n=2", "rows are not equally long"},
           {"--global 2 in=1,2 out=0 n=2", "out=0 is wrong"},
           {"--global 2 in=1,2 out=99999999999 n=2", "at most 4194304"},
           {"--global 2 in=1,2 out=2 n=2147483648", "does not fit the type int"},
           {"--global 2 in=1,2 out=2 n=1,2", "needs 1 number, and not 2"},
           {"--global 2 in=1, 2 out=2 n=2", "\"2\" is not an argument"},
           {"in=1,2 out=2 n=2", "--global is missing"},
           {"--global 2,2 --local 2 in=1,2 out=2 n=2", "--global has 2 dimensions"},
           {"--global 5 --local 4 in=1,2 out=2 n=2", "Round --global up to 8"}}) {
    const std::string output = tried("square " + words, 2);
    EXPECT_TRUE(has(output, says));
    EXPECT_TRUE(has(output, "kernel void square(global const int* in, global int* out, int n)"));
  }
}

TEST_F(Try, AWrongFileOrKernelIsAWrongCall) {
  EXPECT_TRUE(has(printed("kernels.cl", 2), "--kernel NAME:\n    kernel void "));
  EXPECT_TRUE(has(tried("cube", 2), "no kernel cube"));
  EXPECT_TRUE(has(tried("bodies --global 1 all=1", 2), "cannot make the argument all"));
  EXPECT_TRUE(has(tried("square in=@gone.txt", 2), "no file gone.txt for the argument in"));
  EXPECT_TRUE(has(printed("gone.cl", 2), "there is no file gone.cl"));
  EXPECT_TRUE(has(printed("maxpool", 2), "Did you mean max_pool?"));
  EXPECT_TRUE(has(printed("count_platforms", 2), "only host code"));
}

TEST_F(Try, TakesAnExercisesIdAndAFileOfNumbers) {
  write_file(folder() / "grid.txt",
             "\xEF\xBB\xBF"
             "1 5, -2 -7\r\n3 0, -4 -3\r\n\r\n");
  const std::string output =
      printed("max_pool --answers solutions --global 2,1 in=@grid.txt out=2 width=4 height=2");
  EXPECT_TRUE(has(output, "in (4×2)\n    1  5 -2 -7\n    3  0 -4 -3\n"));
  EXPECT_TRUE(has(output, "out (2×1)\n    5 -2\n"));
}

TEST_F(Try, TakesThreeDimensionsImagesAndPictures) {
  EXPECT_TRUE(has(tried("invert --global 2,1,2 --local 1,1,2 in=0,1,2,3 out=4"),
                  "out (2×1×2)\n   255 254\n  ────────\n   253 252\n"));
  EXPECT_TRUE(has(tried("shift --global 2,1 in=1,2,3,4,5,6,7,8 out=2x1 how=nearest"),
                  "out (2×1)\n   5 6 7 8 │ 5 6 7 8\n"));

  const auto any_size = [](std::size_t, std::size_t) {};
  ocl::write_colour_png(to_text(folder() / "two.png"), {2, 1, {10, 10, 10, 255, 0, 0}});
  const std::string page = page_of("picture", "invert --global 2,1 in=@two.png out=2");
  const fs::path result = installed().cache / "pictures/try-picture-after-out.png";
  EXPECT_EQ(ocl::read_colour_png(to_text(result), any_size).pixels,
            (std::vector<unsigned char>{245, 245, 245, 179, 179, 179}));
  const Json report = report_on(page);
  EXPECT_EQ(report.at("view"), "The arrays");
  EXPECT_EQ(report.at("images"), 2);
}

// Numbers that a type holds exactly, with the least and the largest of an integer type.
std::string random_number_of(const std::string& type, std::size_t place, std::mt19937_64& random) {
  if (type == "float") return fmt::format("{}", (static_cast<int>(random() % 199) - 99) / 2.0);
  const int bits = type.ends_with("char")    ? 8
                   : type.ends_with("short") ? 16
                   : type.ends_with("int")   ? 32
                                             : 64;
  const std::uint64_t top = std::uint64_t{1} << 63;
  const std::uint64_t pattern = place == 0   ? top
                                : place == 1 ? ~top
                                : place == 2 ? ~0ULL
                                             : random();
  return type.starts_with('u') ? std::to_string(pattern >> (64 - bits))
                               : std::to_string(static_cast<std::int64_t>(pattern) >> (64 - bits));
}

TEST_F(Try, EveryTypeReachesTheKernelAndComesBack) {
  std::mt19937_64 random(17);  // NOLINT(cert-msc32-c,cert-msc51-cpp): every run is to be the same
  std::string parameters = "global const half* h, global const ushort* bits";
  std::string body =
      "same[0] = ((global const ushort*)h)[0] == bits[0] && ((global const ushort*)h)[1] == "
      "bits[1];\n";
  std::string words = " h=-1.5,6e-8 bits=0xbe00,1 same=1";
  std::map<std::string, std::string> expected{{"same", "1"}, {"h", "-1.5 6e-08"}};
  const std::array widths{2, 3, 4, 8, 16};
  std::size_t turn = 0;
  for (const std::string scalar :
       {"char", "uchar", "short", "ushort", "int", "uint", "long", "ulong", "float"}) {
    for (const int lanes : {1, widths[turn++ % widths.size()]}) {
      const std::string type = scalar + (lanes > 1 ? std::to_string(lanes) : "");
      std::vector<std::string> numbers(2 * lanes);
      for (std::size_t i = 0; i < numbers.size(); ++i)
        numbers[i] = random_number_of(scalar, i, random);
      const auto middle = numbers.begin() + lanes;
      parameters += fmt::format(", {0} v_{0}, global const {0}* in_{0}, global {0}* out_{0}", type);
      body += fmt::format("out_{0}[0] = v_{0}; out_{0}[1] = in_{0}[0];\n", type);
      words += fmt::format(" v_{0}={1} in_{0}={2}, out_{0}=2", type,
                           fmt::join(numbers.begin(), middle, ","),
                           fmt::join(middle, numbers.end(), ","));
      expected["out_" + type] = fmt::format("{}", fmt::join(numbers, " "));
    }
  }
  write_file(folder() / "types.cl",
             fmt::format("kernel void types({}, global int* same) {{\n{}}}\n", parameters, body));
  // Tables are folded to the terminal's width, so only the order of the words counts.
  std::istringstream output(printed("types.cl --global 1" + words));
  std::string flat;
  for (std::string word; output >> word;) flat += word == "│" || word == "(2)" ? "" : word + " ";
  for (const auto& [name, numbers] : expected)
    EXPECT_TRUE(has(flat, fmt::format(" {} {} ", name, numbers)));
}

TEST_F(Try, WatchRunsAgainAfterEachSave) {
  const fs::path file = folder() / "watched.cl";
  const std::string before = "kernel void f(global int* a) { a[0] = VALUE";
  write_file(file, before + "; }");
  // No event of the file's own folder tells of a save through this link.
  fs::create_directory(folder() / "elsewhere");
  fs::create_hard_link(file, folder() / "elsewhere/link");
  os::PseudoTerminal terminal({command_path(), "try", to_text(file), "--watch", "--global", "1",
                               "a=1", "--build-options=-DVALUE=41"},
                              {{"NO_COLOR", "1"}});
  ASSERT_TRUE(terminal.await("a     41")) << terminal.output();
  write_file(folder() / "elsewhere/link", "kernel void f(global int* b) {}");
  ASSERT_TRUE(terminal.await("the kernel has no argument a"));
  fs::remove(file);
  replace_file(file, before + " + 1; }");
  ASSERT_TRUE(terminal.await("a     42"));
  kill(terminal.pid(), SIGINT);
  EXPECT_EQ(terminal.finish(), 128 + SIGINT);
}

TEST_F(Try, ThePageShowsLocalMemoryBarrierByBarrier) {
  const Json sums =
      report_on(page_of("folding", "sum --global 8 --local 4 in=9,9,9,9,3,1,4,1.5 out=2 part=4"),
                {{"point", "Work-items", "Work-item 5"}});
  EXPECT_EQ(sums.at("history"),
            (Texts{"Before barrier 1: 3 1 4 1.5", "After barrier 1: 7 2.5 4 1.5",
                   "After barrier 2: 9.5 2.5 4 1.5"}));
  // A declared array, with atomic functions, and an element that nothing writes.
  const Json counts =
      report_on(page_of("counting", "count --global 4 --local 4 in=2,0,2,2 bins=3:0"),
                {{"press", "Before barrier 1"}, {"point", "own", "own[2]"}});
  EXPECT_EQ(counts.at("history"), (Texts{"Before barrier 1: 0 0 0 ?", "After barrier 1: 1 0 3 ?"}));
  EXPECT_TRUE(has(counts.at("text"), "holds 0"));
}

TEST_F(Try, ThePageStepsThroughAWorkItemBesideItsSource) {
  const std::string page =
      page_of("stepping", "sum --global 4 --local 4 in=3,1,4,1.5 out=1 part=4");
  Steps steps{{"point", "Work-items", "Work-item 1"},
              {"click", "Work-items"},
              {"leave", "Work-items"},
              {"press", "Step through"},
              {"press", "Next"},
              {"press", "Next"},
              {"press", "Next"},
              {"press", "Next"}};
  const Json last = report_on(page, steps);
  EXPECT_EQ(last.at("story"), (Texts{"After barrier 1", "writes; part[1] = 2.5"}));
  EXPECT_EQ(last.at("stepped_line"), line_with(kTriedKernels, "part[l] +="));
  steps.insert(steps.end(), {{"press", "Back"}, {"point", "part", "part[1]"}});
  EXPECT_TRUE(has(report_on(page, steps).at("text"), "holds 1\n"));
}

}  // namespace
}  // namespace workbook
