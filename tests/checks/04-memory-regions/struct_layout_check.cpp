#include "struct_layout.hpp"

#include <cstring>

#include "check/check.hpp"

namespace workbook::check {
namespace {

// The kernel runs only on buffers that are known to fit it, so that a wrong layout is named as
// such, and not by the stray accesses that would follow from it.
class StructLayout : public Check {
 protected:
  // A buffer's contents, four bytes at a time.
  using Words = std::vector<std::uint32_t>;

  struct Member {
    const char* name;
    std::size_t byte;  // where OpenCL C puts it
    bool is_int = false;
  };

  struct Layout {
    const char* array;
    const char* type;
    std::size_t bytes;
    std::vector<Member> members;
    const char* advice;
  };

  static Layout body_layout() {
    return {"bodies",
            "Body",
            48,
            {{"mass", 0},
             {"velocity.x", 16},
             {"velocity.y", 20},
             {"velocity.z", 24},
             {"kicks", 32, true}},
            "Each member starts at a multiple of its own size, a float3 takes 16 bytes, and the "
            "whole is padded to a multiple of its largest alignment."};
  }

  static Layout impulse_layout() {
    return {"impulses",
            "float3",
            16,
            {{"x", 0}, {"y", 4}, {"z", 8}},
            "A float3 has the size of a float4, also in an array."};
  }

  template <typename To, typename From>
  static To same_bits(From from) {
    To to{};
    std::memcpy(&to, &from, sizeof to);
    return to;
  }

  // The members of each value in turn, without padding.
  template <typename T>
  static Words members_of(const std::vector<T>& values) {
    Words words;
    const auto add = [&](auto... members) {
      (words.push_back(same_bits<std::uint32_t>(members)), ...);
    };
    for (const T& each : values) {
      if constexpr (std::is_same_v<T, Body>) {
        add(each.mass, each.velocity.x, each.velocity.y, each.velocity.z, each.kicks);
      } else {
        add(each.x, each.y, each.z);
      }
    }
    return words;
  }

  // Where the kernel has the member that members_of() puts at `i`.
  static std::size_t byte_of(const Layout& layout, std::size_t i) {
    const std::size_t members = layout.members.size();
    return i / members * layout.bytes + layout.members[i % members].byte;
  }

  static std::string name_of(const Layout& layout, std::size_t i) {
    const std::size_t members = layout.members.size();
    return fmt::format("{}[{}].{}", layout.array, i / members, layout.members[i % members].name);
  }

  static std::string shown(const Layout& layout, std::size_t i, std::uint32_t word) {
    if (layout.members[i % layout.members.size()].is_int)
      return std::to_string(same_bits<int>(word));
    return fmt::format("{:g}", same_bits<float>(word));
  }

  // Says where in the buffer a word lies, if there is just one such place.
  static std::string place_of(std::uint32_t word, const Words& buffer, const char* lead) {
    if (std::count(buffer.begin(), buffer.end(), word) != 1) return "";
    const auto index = std::find(buffer.begin(), buffer.end(), word) - buffer.begin();
    return fmt::format(", {} byte {}", lead, index * 4);
  }

  // No member is 0, which padding may hold too.
  static Vector3 random_vector3() {
    return {random_float(1, 3), random_float(-6, -4), random_float(7, 9)};
  }

  static std::vector<Body> random_bodies(int n) {
    std::vector<Body> bodies(n);
    for (Body& body : bodies) body = {random_float(10, 20), random_vector3(), random_int(1, 99)};
    if (n > 2) bodies.back().kicks = 2'000'000'001;  // No float has this value.
    if (n > 2) bodies[1].kicks = -2'000'000'001;
    return bodies;
  }

  static std::vector<Vector3> random_impulses(int n) {
    std::vector<Vector3> impulses(n);
    std::generate(impulses.begin(), impulses.end(), random_vector3);
    return impulses;
  }

  // By way of a copy, which works even if the buffer's flags keep the host out.
  Words words_in(const cl::Buffer& buffer) {
    const std::size_t bytes = buffer.getInfo<CL_MEM_SIZE>();
    const cl::Buffer copy(context_, CL_MEM_READ_WRITE, bytes);
    queue_.enqueueCopyBuffer(buffer, copy, 0, 0, bytes);
    return contents_of<std::uint32_t>(queue_, copy);
  }

  testing::AssertionResult fits(const cl::Buffer& buffer, const Layout& layout,
                                const Words& members) {
    if (buffer() == nullptr) {
      return failure(
          {Kind::task_not_done, fmt::format("upload_{} returns no buffer", layout.array)});
    }
    if ((buffer.getInfo<CL_MEM_FLAGS>() & CL_MEM_USE_HOST_PTR) != 0) {
      return failure(
          {Kind::mapping, fmt::format("the buffer of {} is made with CL_MEM_USE_HOST_PTR\n"
                                      "It then depends on an array that must exist for as long as "
                                      "it does. CL_MEM_COPY_HOST_PTR gives it its own copy.",
                                      layout.array)});
    }
    const std::size_t n = members.size() / layout.members.size();
    const std::size_t bytes = buffer.getInfo<CL_MEM_SIZE>();
    if (bytes != n * layout.bytes) {
      return failure(
          {Kind::wrong_value,
           fmt::format("the buffer of {} has {} bytes, but the kernel expects {} × {}\n{}",
                       layout.array, bytes, n, layout.bytes, layout.advice)});
    }
    const Words words = words_in(buffer);
    for (std::size_t i = 0; i < members.size(); ++i) {
      if (words[byte_of(layout, i) / 4] == members[i]) continue;
      const std::string place = place_of(members[i], words, "but your buffer has it at");
      return failure(
          {Kind::wrong_value,
           fmt::format("the kernel looks for {}, which is {}, at byte {}{}", name_of(layout, i),
                       shown(layout, i, members[i]), byte_of(layout, i),
                       place.empty() ? ", but it is not there" : place + "\n" + layout.advice)});
    }
    return testing::AssertionSuccess();
  }

  testing::AssertionResult uploads(const std::vector<Body>& bodies, cl::Buffer& buffer) {
    read_only("bodies", bodies);
    buffer = call([&] { return upload_bodies(context_, bodies); });
    return fits(buffer, body_layout(), members_of(bodies));
  }

  testing::AssertionResult uploads(const std::vector<Vector3>& impulses, cl::Buffer& buffer) {
    read_only("impulses", impulses);
    buffer = call([&] { return upload_impulses(context_, impulses); });
    return fits(buffer, impulse_layout(), members_of(impulses));
  }

  // Whether the answer finds in the buffer what the kernel would.
  testing::AssertionResult downloads(cl::Buffer& buffer, const Words& words) {
    const Layout layout = body_layout();
    const std::size_t n = words.size() * 4 / layout.bytes;
    const std::vector<Body> bodies = call([&] { return download_bodies(queue_, buffer, n); });
    if (auto all = same_value("the number of bodies", bodies.size(), n); !all) return all;
    const Words members = members_of(bodies);
    for (std::size_t i = 0; i < members.size(); ++i) {
      const std::uint32_t expected = words[byte_of(layout, i) / 4];
      if (members[i] == expected) continue;
      std::string message = fmt::format(
          "download_bodies gives {} as {}, expected {}\nThe kernel keeps it at byte {}{}.",
          name_of(layout, i), shown(layout, i, members[i]), shown(layout, i, expected),
          byte_of(layout, i),
          members[i] == 0 ? "" : place_of(members[i], words, "and your value comes from"));
      if (last_call().bytes_to_host <= byte_of(layout, i)) {
        message += fmt::format(" You fetch only {} of the buffer's {} bytes.",
                               last_call().bytes_to_host, words.size() * 4);
      }
      return failure({Kind::wrong_value, message});
    }
    return testing::AssertionSuccess();
  }

  // Each word of padding gets a value of its own, which shows where a wrong member came from.
  static Words laid_out(const std::vector<Body>& bodies) {
    const Layout layout = body_layout();
    Words words(bodies.size() * layout.bytes / 4);
    for (std::size_t i = 0; i < words.size(); ++i) {
      words[i] = same_bits<std::uint32_t>(1000 + static_cast<float>(i));
    }
    const Words members = members_of(bodies);
    for (std::size_t i = 0; i < members.size(); ++i) words[byte_of(layout, i) / 4] = members[i];
    return words;
  }

  testing::AssertionResult kicks(int n) {
    describe("n = {}", n);
    const std::vector<Body> before = random_bodies(n);
    const std::vector<Vector3> impulses = random_impulses(n);
    cl::Buffer body_buffer;
    cl::Buffer impulse_buffer;
    if (auto sent = uploads(before, body_buffer); !sent) return sent;
    if (auto sent = uploads(impulses, impulse_buffer); !sent) return sent;

    cl::Kernel kick = given_kernel("04-memory-regions/given.cl", "kick");
    kick.setArg(0, body_buffer);
    kick.setArg(1, impulse_buffer);
    queue_.enqueueNDRangeKernel(kick, cl::NullRange, cl::NDRange(n));
    if (auto back = downloads(body_buffer, words_in(body_buffer)); !back) return back;
    const auto after = call([&] { return download_bodies(queue_, body_buffer, n); });
    std::vector<float> speeds(n);
    std::vector<Sum> expected(n);
    for (int i = 0; i < n; ++i) {
      if (auto counted = same_value("kicks", after.at(i).kicks, before[i].kicks + 1); !counted)
        return counted;
      speeds[i] = after[i].velocity.z;
      (expected[i] += before[i].velocity.z) += double{impulses[i].z} / before[i].mass;
    }
    return same_values("velocity.z of bodies", speeds, expected);
  }

  cl::Context context_ = context();
  cl::CommandQueue queue_ = make_queue();
};

TEST_F(StructLayout, UploadsBodies) {
  for (const int n : cases({1, 2, 7}, {10'007})) {
    describe("n = {}", n);
    cl::Buffer buffer;
    EXPECT_TRUE(uploads(random_bodies(n), buffer));
  }
}

TEST_F(StructLayout, UploadsImpulses) {
  for (const int n : cases({1, 2, 7}, {10'007})) {
    describe("n = {}", n);
    cl::Buffer buffer;
    EXPECT_TRUE(uploads(random_impulses(n), buffer));
  }
}

TEST_F(StructLayout, DownloadsBodies) {
  for (const int n : cases({1, 2, 7}, {10'007})) {
    describe("n = {}", n);
    const Words words = laid_out(random_bodies(n));
    cl::Buffer buffer = buffer_of(words);
    ASSERT_TRUE(downloads(buffer, words));
    EXPECT_TRUE(that(words_in(buffer) == words, Kind::input_changed,
                     "download_bodies changes the buffer, which the kernel still needs"));
  }
}

TEST_F(StructLayout, AgreesWithTheKernel) {
  for (const int n : cases({1, 5}, {1000})) EXPECT_TRUE(kicks(n));
}

}  // namespace
}  // namespace workbook::check
