#include "map_buffer.hpp"

#include <cfloat>

#include "check/check.hpp"
#include "commands.hpp"

namespace workbook::check {
namespace {

class MapBuffer : public Check {
 protected:
  struct Stretch {
    int length;  // of the whole buffer
    int first;
    int count;
    bool lent = false;  // Whether a map leads into the check's own array, where strays can be seen.
  };

  // The lent ones come first, so that a stray write is named before it can damage the heap.
  static std::vector<Stretch> stretches() {
    std::vector<Stretch> all;
    for (const bool lent : {true, false}) {
      for (Stretch at : cases<Stretch>({{4, 0, 4}, {9, 3, 4}, {1, 0, 1}, {7, 6, 1}, {64, 5, 59}},
                                       {{200'003, 66'001, 130'002}})) {
        at.lent = lent;
        all.push_back(at);
      }
    }
    return all;
  }

  cl::Buffer buffer_for(Stretch at, const std::vector<float>& samples) {
    if (!at.lent) return buffer_of(samples);
    lent_ = samples;
    lent_.resize(5 * samples.size(), kBeyond);
    return {context(), CL_MEM_USE_HOST_PTR, samples.size() * sizeof(float), lent_.data()};
  }

  [[nodiscard]] testing::AssertionResult stays_inside(Stretch at,
                                                      const std::vector<float>& before) const {
    for (int i = 0; at.lent && i < std::ssize(lent_); ++i) {
      const bool inside = i >= at.first && i < at.first + at.count;
      if (inside || lent_[i] == (i < at.length ? before[i] : kBeyond)) continue;
      return failure(
          {Kind::out_of_bounds,
           fmt::format("you write element {} of the range, which has only elements 0 to {}\n"
                       "A map's pointer points to the start of the mapped range, and you may use "
                       "only that range.",
                       i - at.first, at.count - 1)});
    }
    return testing::AssertionSuccess();
  }

  static void describe_call(const char* function, Stretch at) {
    describe("{}, first = {}, count = {}, in {} samples", function, at.first, at.count, at.length);
  }

  static testing::AssertionResult cover(const std::vector<Command>& maps, Stretch at) {
    trace::Span mapped = maps.front().touches.front().spans.front();
    for (const Command& map : maps) {
      mapped.begin = std::min(mapped.begin, map.touches.front().spans.front().begin);
      mapped.end = std::max(mapped.end, map.touches.front().spans.front().end);
    }
    const trace::Span range{sizeof(float) * at.first, sizeof(float) * (at.first + at.count)};
    if (mapped.begin <= range.begin && mapped.end >= range.end) return testing::AssertionSuccess();
    return failure_at(maps.front(), Kind::wrong_value,
                      fmt::format("you map bytes {} to {}, but the range is bytes {} to {}\n"
                                  "A map takes an offset and a size, both in bytes.",
                                  mapped.begin, mapped.end - 1, range.begin, range.end - 1));
  }

  static testing::AssertionResult only_maps(const char* function, Stretch at) {
    for (const Command& command : working_commands()) {
      if (command.type == CL_COMMAND_MAP_BUFFER || command.type == CL_COMMAND_UNMAP_MEM_OBJECT) {
        continue;
      }
      return failure_at(command, Kind::task_not_done,
                        fmt::format("{} is neither a map nor an unmap\n"
                                    "Here the samples must be reached through a mapped pointer.",
                                    command.name));
    }
    const std::vector<Command> maps = last_call().of_type(CL_COMMAND_MAP_BUFFER);
    if (maps.size() > last_call().of_type(CL_COMMAND_UNMAP_MEM_OBJECT).size()) {
      return failure_at(maps.back(), Kind::mapping,
                        fmt::format("{} returns while the buffer is still mapped\n"
                                    "Until the unmap the range belongs to the host, and a GPU "
                                    "sees nothing that you wrote.",
                                    function));
    }
    if (!maps.empty()) return cover(maps, at);
    return failure({Kind::task_not_done, fmt::format("{} never maps the buffer", function)});
  }

  // The advice explains a way on which nothing need travel.
  static testing::AssertionResult moves_at_most(int to_host, int to_device, const char* advice) {
    const auto within = [&](std::size_t bytes, int samples, const char* way) {
      const std::size_t enough = samples * sizeof(float);
      if (bytes <= enough) return testing::AssertionSuccess();
      return failure_at(
          last_call().of_type(CL_COMMAND_MAP_BUFFER).back(), Kind::over_budget,
          fmt::format("on a GPU, {} bytes would be copied to the {}, where {} would be enough\n"
                      "{}",
                      bytes, way, enough,
                      samples == 0 ? advice : "Map only the range, and only once."));
    };
    if (auto fetched = within(last_call().bytes_to_host, to_host, "host"); !fetched) return fetched;
    return within(last_call().bytes_to_device, to_device, "device");
  }

  testing::AssertionResult holds(Stretch at, const cl::Buffer& buffer,
                                 const std::vector<float>& before,
                                 const std::vector<float>& expected) {
    if (auto inside = stays_inside(at, before); !inside) return inside;
    const std::vector<float> after = contents_of(queue_, buffer);
    const auto old = [&](Index i) { return fmt::format("it was {:g} before", before[i.x]); };
    const auto cause = [&](const std::vector<Index>& /*wrong*/) {
      return after == before && last_call().bytes_to_device == 0
                 ? "The buffer has not changed at all. Only a map whose flags allow "
                   "writing sends its values back."
                 : "";
    };
    return same_values("samples", after, expected, {old, cause});
  }

  testing::AssertionResult fills(Stretch at, bool with_zero = false) {
    describe_call("fill_range", at);
    const std::vector<float> before = random_vector(at.length);
    const float level = with_zero ? 0 : random_float(11, 20) * (at.first % 2 == 0 ? 1.F : -1.F);
    std::vector<float> expected = before;
    std::fill_n(expected.begin() + at.first, at.count, level);
    cl::Buffer samples = buffer_for(at, before);

    show_input("samples", before);
    call([&] { fill_range(queue_, samples, at.first, at.count, level); });
    if (auto mapped = only_maps("fill_range", at); !mapped) return mapped;
    if (auto right = holds(at, samples, before, expected); !right) return right;
    return moves_at_most(0, at.count,
                         "This map fetches values that you are about to overwrite. Which flag "
                         "says that you do not want them?");
  }

  // The samples next to the range are larger than any in it, and `peak` is the largest's place.
  testing::AssertionResult finds(Stretch at, int peak, float largest) {
    describe_call("largest_in_range", at);
    std::vector<float> before = random_vector(at.length, 30.F, 40.F);
    for (int i = 0; i < at.count; ++i) before[at.first + i] = largest - random_float(1, 21);
    before[at.first + peak] = largest;
    cl::Buffer samples = buffer_for(at, before);

    show_input("samples", before);
    const float found = call([&] { return largest_in_range(queue_, samples, at.first, at.count); });
    if (auto mapped = only_maps("largest_in_range", at); !mapped) return mapped;
    if (auto right = same_value("the largest sample", found, largest); !right) return right;
    if (auto kept = holds(at, samples, before, before); !kept) return kept;
    return moves_at_most(at.count, 0,
                         "A map whose flags allow writing is sent back at its unmap, even if you "
                         "changed nothing.");
  }

  testing::AssertionResult scales(Stretch at) {
    describe_call("scale_range", at);
    const std::vector<float> before = random_vector(at.length);
    const float gain = random_float(1.5F, 3.5F) * (at.first % 2 == 0 ? 1.F : -1.F);
    std::vector<float> expected = before;
    for (int i = 0; i < at.count; ++i) expected[at.first + i] *= gain;
    cl::Buffer samples = buffer_for(at, before);

    call([&] { scale_range(queue_, samples, at.first, at.count, gain); });
    if (auto mapped = only_maps("scale_range", at); !mapped) return mapped;
    auto fetches = that(last_call().bytes_to_host > 0, Kind::mapping,
                        "scale_range never fetches the old samples\n"
                        "With CL_MAP_WRITE_INVALIDATE_REGION, the mapped memory is uninitialised.");
    if (!fetches) return fetches;
    if (auto right = holds(at, samples, before, expected); !right) return right;
    return moves_at_most(at.count, at.count, "");
  }

  static constexpr float kBeyond = 50;  // Larger than any sample.
  std::vector<float> lent_;
  cl::CommandQueue queue_ = make_queue();
};

TEST_F(MapBuffer, FillsARange) {
  for (const Stretch at : stretches()) EXPECT_TRUE(fills(at));
  EXPECT_TRUE(fills({9, 3, 4}, true));
}

TEST_F(MapBuffer, FindsTheLargestInARange) {
  for (const Stretch at : stretches()) {
    EXPECT_TRUE(finds(at, at.count / 2, random_float(5, 10)));
    EXPECT_TRUE(finds(at, at.count - 1, random_float(-10, -5)));
    EXPECT_TRUE(finds(at, 0, random_float(5, 10)));
  }
  for (const float largest : {0.F, -FLT_MAX}) EXPECT_TRUE(finds({9, 3, 4}, 1, largest));
}

TEST_F(MapBuffer, ScalesARange) {
  for (const Stretch at : stretches()) EXPECT_TRUE(scales(at));
}

}  // namespace
}  // namespace workbook::check
