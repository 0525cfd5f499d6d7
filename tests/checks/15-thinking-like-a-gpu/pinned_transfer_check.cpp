#include "pinned_transfer.hpp"

#include <cstdint>
#include <optional>
#include <set>
#include <utility>

#include "check/check.hpp"
#include "text/text.hpp"

namespace workbook::check {
namespace {

// Gives the answer its chunks, and judges each call by the commands that have been enqueued so far.
class WatchedFile {
 public:
  WatchedFile(std::vector<float> values, std::size_t chunk, bool must_overlap)
      : values_(std::move(values)), chunk_(chunk), must_overlap_(must_overlap) {}

  void read(float* to, std::size_t count) {
    const std::size_t first = chunks_.size() * chunk_;
    if (first >= values_.size() || count != std::min(chunk_, values_.size() - first))
      return fail(wrong_count(count));
    const std::vector<Command> maps = open_maps();
    const auto map = std::find_if(maps.begin(), maps.end(),
                                  [&](const Command& one) { return overlaps(one, to, 1); });
    std::optional<Finding> mistake = map == maps.end() ? not_mapped() : misuse_of(*map, to, count);
    // With a map that does not fit, the pointer may lead anywhere.
    const bool has_room = maps.empty() || (map != maps.end() && room_in(*map, to) >= count);
    if (!mistake) mistake = clash_with_writes(to, count);
    if (mistake) fail(std::move(*mistake));
    if (has_room) std::copy_n(&values_[first], count, to);
    chunks_.push_back(to);
  }

  // Whether every chunk was read, and sent from where it was.
  [[nodiscard]] testing::AssertionResult was_sent() const {
    const std::size_t expected = (values_.size() + chunk_ - 1) / chunk_;
    const std::vector<Command> writes = commands_of(CL_COMMAND_WRITE_BUFFER);
    if (chunks_.size() != expected || writes.size() != expected) {
      return that(false, Kind::task_not_done,
                  "read is called {}, and enqueueWriteBuffer {}, for {}\n"
                  "Each chunk needs one call of each, also a shorter last chunk.",
                  count_of(chunks_.size(), "time"), count_of(writes.size(), "time"),
                  count_of(expected, "chunk"));
    }
    for (std::size_t k = 0; k < expected; ++k) {
      if (auto mistake = mistake_in(writes[k], k)) return failure(std::move(*mistake));
    }
    return testing::AssertionSuccess();
  }

 private:
  static Finding at(const Command& command, Kind kind, std::string message) {
    return {.kind = kind, .message = std::move(message), .frames = command.frames};
  }

  static std::uintptr_t address_of(const void* pointer) {
    return reinterpret_cast<std::uintptr_t>(pointer);
  }

  static bool overlaps(const Command& command, const float* to, std::size_t count) {
    const std::uintptr_t start = address_of(command.host_memory);
    return address_of(to) < start + command.bytes && start < address_of(to) + count * sizeof(float);
  }

  // In floats, from `to` on.
  static std::size_t room_in(const Command& map, const float* to) {
    return (address_of(map.host_memory) + map.bytes - address_of(to)) / sizeof(float);
  }

  template <typename T>
  static T info_of(cl_mem buffer, cl_mem_info what) {
    T answer{};
    clGetMemObjectInfo(buffer, what, sizeof answer, &answer, nullptr);
    return answer;
  }

  [[nodiscard]] std::vector<Command> commands_of(cl_command_type type) const {
    std::vector<Command> found;
    for (std::size_t id = first_command_; id < trace::command_count(); ++id) {
      if (trace::command_at(id).type == type) found.push_back(trace::command_at(id));
    }
    return found;
  }

  [[nodiscard]] std::vector<Command> open_maps() const {
    std::vector<Command> maps = commands_of(CL_COMMAND_MAP_BUFFER);
    for (const Command& unmap : commands_of(CL_COMMAND_UNMAP_MEM_OBJECT)) {
      std::erase_if(maps, [&](const Command& map) {
        return map.id < unmap.id && overlap(map.touches.front(), unmap.touches.front());
      });
    }
    return maps;
  }

  [[nodiscard]] std::optional<Finding> mistake_in(const Command& write, std::size_t k) const {
    if (write.host_memory != chunks_[k]) {
      return at(write, Kind::task_not_done,
                fmt::format("chunk {} is not sent from the pointer that read got for it\n"
                            "The write must take its data straight from that pinned memory.",
                            k));
    }
    const trace::Span filled = write.touches.front().spans.front();
    const trace::Span place{sizeof(float) * k * chunk_,
                            sizeof(float) * std::min(values_.size(), (k + 1) * chunk_)};
    if (filled.begin == place.begin && filled.end == place.end) return std::nullopt;
    return at(write, Kind::wrong_value,
              fmt::format("chunk {} is written to bytes {} to {}, but belongs in bytes {} to {}\n"
                          "A write takes an offset into the buffer and a size, both in bytes.",
                          k, filled.begin, filled.end - 1, place.begin, place.end - 1));
  }

  [[nodiscard]] Finding wrong_count(std::size_t count) const {
    const std::size_t left = values_.size() - std::min(values_.size(), chunks_.size() * chunk_);
    return {Kind::task_not_done,
            fmt::format("read is asked for {} as chunk {}, and the file has {} left\n"
                        "A chunk has {}, or all that are left if those are fewer. The count is in "
                        "floats, not in bytes.",
                        count_of(count, "float"), chunks_.size(), left, count_of(chunk_, "float"))};
  }

  [[nodiscard]] Finding not_mapped() const {
    return {Kind::task_not_done,
            fmt::format("chunk {} is read into memory that is not in a mapped buffer\n"
                        "Only that can be pinned. Create a buffer with CL_MEM_ALLOC_HOST_PTR, keep "
                        "it mapped, and give read a pointer into the mapped range.",
                        chunks_.size())};
  }

  [[nodiscard]] std::optional<Finding> misuse_of(const Command& map, const float* to,
                                                 std::size_t count) {
    cl_mem buffer = map.buffers.front();
    if (room_in(map, to) < count) {
      return at(map, Kind::out_of_bounds,
                fmt::format("chunk {} does not fit into this map of {}\n"
                            "The size of a buffer and of a map is in bytes.",
                            chunks_.size(), count_of(map.bytes, "byte")));
    }
    if (!trace::host_past().contains(map.id)) {
      return at(map, Kind::missing_wait,
                "read gets this map's pointer before the map has finished\nLet the map block.");
    }
    if (trace::references_to(buffer) == 0) {
      return at(map, Kind::use_after_release,
                "this map's buffer is released while read still uses its memory\n"
                "Keep the cl::Buffer until you have unmapped it.");
    }
    if ((info_of<cl_mem_flags>(buffer, CL_MEM_FLAGS) & CL_MEM_ALLOC_HOST_PTR) == 0) {
      return at(map, Kind::task_not_done,
                "this map's buffer does not have CL_MEM_ALLOC_HOST_PTR\n"
                "Without that flag, a driver need not give you pinned memory.");
    }
    const std::size_t allowed = 2 * chunk_ * sizeof(float);
    std::size_t mapped = 0;
    for (const Command& one : commands_of(CL_COMMAND_MAP_BUFFER)) mapped += one.bytes;
    if (buffers_.insert(buffer).second) buffer_bytes_ += info_of<std::size_t>(buffer, CL_MEM_SIZE);
    const std::size_t pinned = std::max(mapped, buffer_bytes_);
    if (pinned <= allowed) return std::nullopt;
    return at(map, Kind::over_budget,
              fmt::format("{} bytes are pinned or mapped so far, and two chunks have only {}\n"
                          "Pinning is slow, and the system has little such memory. Create and map "
                          "it once, before the loop, and use each half again and again.",
                          pinned, allowed));
  }

  [[nodiscard]] std::optional<Finding> clash_with_writes(const float* to, std::size_t count) const {
    const std::size_t k = chunks_.size();
    const std::vector<Command> writes = commands_of(CL_COMMAND_WRITE_BUFFER);
    if (writes.size() != k) {
      return Finding{Kind::task_not_done,
                     fmt::format("chunk {} is read after {}, expected {}\n"
                                 "Send each chunk with one enqueueWriteBuffer, before you read the "
                                 "next.",
                                 k, count_of(writes.size(), "write"), k)};
    }
    for (std::size_t j = 0; j < k; ++j) {
      if (writes[j].host_memory != chunks_[j] || !overlaps(writes[j], to, count) ||
          trace::host_past().contains(writes[j].id))
        continue;
      return at(writes[j], Kind::missing_wait,
                fmt::format("chunk {} is read into memory that the write of chunk {} may still be "
                            "sending\nUse the two halves in turn, and wait for a half's latest "
                            "write before you fill it again.",
                            k, j));
    }
    if (!must_overlap_ || k == 0) return std::nullopt;
    if (trace::host_past().contains(writes.back().id)) {
      return at(writes.back(), Kind::needless_wait,
                fmt::format("the host waits for the write of chunk {} before it reads chunk {}\n"
                            "So the bus is idle while the host reads. Do not let the write block, "
                            "and wait only for the write that used the half that you fill next.",
                            k - 1, k));
    }
    if (writes.back().flushed) return std::nullopt;
    return at(writes.back(), Kind::needless_wait,
              fmt::format("the write of chunk {} has not been flushed when chunk {} is read\n"
                          "A driver may keep a command on the host until the queue is flushed, and "
                          "then nothing overlaps.",
                          k - 1, k));
  }

  // Later findings would only follow from the first.
  void fail(Finding finding) {
    if (!has_failed_) has_failed_ = !failure(std::move(finding));
  }

  std::vector<float> values_;
  std::size_t chunk_;
  bool must_overlap_;
  std::size_t first_command_ = trace::command_count();
  std::vector<const float*> chunks_;  // Where each was put.
  std::set<cl_mem> buffers_;          // Those that have held a chunk.
  std::size_t buffer_bytes_ = 0;
  bool has_failed_ = false;
};

class PinnedTransfer : public Check {
 protected:
  struct Size {
    int n = 0;
    int chunk = 0;
  };

  static testing::AssertionResult uploads(Size size, bool must_overlap = false) {
    describe("n = {}, in chunks of {}", size.n, size.chunk);
    const cl::Context own_context = context();
    cl::CommandQueue queue = make_queue();
    const std::vector<float> contents = random_vector(size.n);
    const cl::Buffer values(own_context, CL_MEM_READ_ONLY, contents.size() * sizeof(float));
    show_input("file", contents);
    trace::advise_against_blocking();

    WatchedFile file(contents, size.chunk, must_overlap);
    const Reader read = [&](float* to, std::size_t count) { file.read(to, count); };
    call([&] { pinned_transfer(own_context, queue, read, values, size.n, size.chunk); });
    if (auto sent = file.was_sent(); !sent) return sent;
    return same_values("values", contents_of(queue, values), contents);
  }
};

TEST_F(PinnedTransfer, SendsOneChunkFromPinnedMemory) {
  for (const Size size : cases<Size>({{4, 4}, {1, 1}, {3, 8}}, {{100'003, 100'003}}))
    EXPECT_TRUE(uploads(size));
}

TEST_F(PinnedTransfer, SendsAnyNumberOfChunks) {
  for (const Size size : cases<Size>({{8, 4}, {10, 4}, {5, 1}, {45, 7}}, {{100'003, 4096}}))
    EXPECT_TRUE(uploads(size));
}

TEST_F(PinnedTransfer, FillsOneHalfWhileTheOtherIsSent) {
  for (const Size size : cases<Size>({{12, 4}, {51, 8}}, {{70, 1}}))
    EXPECT_TRUE(uploads(size, true));
}

}  // namespace
}  // namespace workbook::check
