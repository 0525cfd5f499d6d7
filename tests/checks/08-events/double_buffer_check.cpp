#include "double_buffer.hpp"

#include "check/check.hpp"
#include "stages.hpp"

namespace workbook::check {
namespace {

class DoubleBuffer : public Check {
 protected:
  struct Size {
    int n = 0;
    int chunk = 0;
  };

  // The buffers start with contents, so an answer may run the kernel over the whole of one.
  static Pipeline pipeline_for(int chunk) {
    const auto buffer = [&](cl_mem_flags flags) { return buffer_of(random_vector(chunk), flags); };
    return {.upload = make_queue(),
            .compute = make_queue(),
            .download = make_queue(),
            .in = {buffer(CL_MEM_READ_ONLY), buffer(CL_MEM_READ_ONLY)},
            .out = {buffer(CL_MEM_WRITE_ONLY), buffer(CL_MEM_WRITE_ONLY)},
            .chunk = static_cast<std::size_t>(chunk)};
  }

  static testing::AssertionResult amplifies(Size size) {
    describe("n = {}, in chunks of {}", size.n, size.chunk);
    const Pipeline pipeline = pipeline_for(size.chunk);
    events::Amplifier amplifier;
    const std::vector<float> values = random_vector(size.n);
    std::vector<std::span<const float>> chunks;
    for (int first = 0; first < size.n; first += size.chunk)
      chunks.push_back(std::span(values).subspan(first, std::min(size.chunk, size.n - first)));
    events::name_stages("chunk", chunks);
    trace::advise_against_blocking();

    read_only("values", values);
    const auto results = call([&] { return double_buffer(pipeline, amplifier.kernel, values); });
    if (last_call().count("clCreateBuffer") + last_call().count("clCreateSubBuffer") > 0) {
      return that(false, Kind::task_not_done,
                  "a buffer is created\n"
                  "You may use only the pipeline's four buffers.");
    }
    if (auto each = launched("amplify", (size.n + size.chunk - 1) / size.chunk); !each) return each;
    const auto source = [&](Index at) {
      return fmt::format(
          "values[{}] is {:g}, in chunk {}, and this check's kernel multiplies by {:g}", at.x,
          values[at.x], at.x / size.chunk, amplifier.gain);
    };
    return same_values("result", results, amplifier.results_for(values), {source});
  }

  // Whether the command `earlier` of each chunk may overlap with `later` of the one `gap` after it.
  static testing::AssertionResult overlaps(Command events::Stages::*earlier,
                                           Command events::Stages::*later, std::size_t gap) {
    // An answer may wait only after every 8th or 64th chunk.
    for (const Size size : cases<Size>({{12, 4}, {51, 8}}, {{70, 1}})) {
      if (auto right = amplifies(size); !right) return right;
      const std::vector<events::Stages> stages = events::stages_of_each("chunk");
      for (std::size_t k = gap; k < stages.size(); ++k) {
        if (auto apart = may_overlap(stages[k - gap].*earlier, stages[k].*later); !apart) {
          return apart;
        }
      }
    }
    return testing::AssertionSuccess();
  }
};

TEST_F(DoubleBuffer, AmplifiesOneOrTwoChunks) {
  for (const Size size : {Size{4, 4}, Size{8, 4}, Size{1, 4}, Size{7, 5}}) {
    EXPECT_TRUE(amplifies(size));
  }
}

TEST_F(DoubleBuffer, ReusesTheBuffersSafely) {
  for (const Size size : cases<Size>({{12, 4}, {5, 1}, {45, 7}}, {{100'003, 30'000}, {70, 1}})) {
    EXPECT_TRUE(amplifies(size));
  }
}

TEST_F(DoubleBuffer, UploadsDuringThePreviousKernel) {
  EXPECT_TRUE(overlaps(&events::Stages::launch, &events::Stages::upload, 1));
}

TEST_F(DoubleBuffer, DownloadsDuringTheNextKernel) {
  EXPECT_TRUE(overlaps(&events::Stages::download, &events::Stages::launch, 1));
}

TEST_F(DoubleBuffer, UploadsAndDownloadsAtOnce) {
  EXPECT_TRUE(overlaps(&events::Stages::download, &events::Stages::upload, 2));
}

}  // namespace
}  // namespace workbook::check
