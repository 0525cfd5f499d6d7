#include "trace/recorder/native_kernels.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>

#include "trace/recorder/heap.hpp"
#include "trace/recorder/machine.hpp"
#include "trace/recorder/mappings.hpp"
#include "trace/recorder/objects.hpp"
#include "trace/recorder/state.hpp"

namespace workbook::trace {
namespace {

constexpr std::size_t kNativeBand = 4 << 10;
constexpr unsigned kNativePoison = 29;

// A copy of some bytes, with poison before and behind it.
class Banded {
 public:
  Banded(const void* data, std::size_t bytes) : all_(kNativeBand + bytes + kNativeBand) {
    poison(all_.data(), all_.size(), kNativePoison);
    std::copy_n(static_cast<const char*>(data), bytes, begin());
    original_ = all_;
  }

  char* begin() { return &all_[kNativeBand]; }
  [[nodiscard]] bool changed() const { return all_ != original_; }
  [[nodiscard]] bool overrun() const {
    return !std::equal(all_.begin(), all_.begin() + kNativeBand, original_.begin()) ||
           !std::equal(all_.rbegin(), all_.rbegin() + kNativeBand, original_.rbegin());
  }

 private:
  std::vector<char> all_;
  std::vector<char> original_;
};

struct NativeBuffer {
  const Object* object = nullptr;
  std::vector<std::size_t> offsets{};  // Where its pointer goes in the arguments.
  bool written = false;
};

// The driver's thread uses nothing of the recorder but this.
struct NativeJob {
  void(CL_CALLBACK* function)(void*) = nullptr;
  std::string arguments{};
  std::vector<NativeBuffer> buffers{};
  std::size_t command = 0;
  std::optional<Finding> mistake{};
};

thread_local NativeJob* running_native = nullptr;

std::vector<std::shared_ptr<NativeJob>>& native_jobs() {
  static std::vector<std::shared_ptr<NativeJob>> jobs;
  return jobs;
}

void note_mistake(NativeJob& job, Kind kind, std::string message) {
  if (!job.mistake) job.mistake = {kind, std::move(message)};
}

void* word_at(const std::string& bytes, std::size_t offset) {
  void* word = nullptr;
  std::memcpy(&word, &bytes[offset], sizeof word);
  return word;
}

// All that could be a pointer or a handle.
std::vector<void*> words_in(const std::string& bytes) {
  std::vector<void*> words;
  for (std::size_t at = 0; at + sizeof(void*) <= bytes.size(); at += sizeof(void*))
    words.push_back(word_at(bytes, at));
  return words;
}

// The driver's block holds the job, and then a pointer to each of its buffers.
void CL_CALLBACK run_native(void* block) {
  const RunningScope recorder(Running::other);
  NativeJob& job = **static_cast<NativeJob**>(block);
  char** const memory = static_cast<char**>(block) + 1;
  Banded arguments(job.arguments.data(), job.arguments.size());
  std::vector<Banded> copies;
  copies.reserve(job.buffers.size());
  for (std::size_t i = 0; i < job.buffers.size(); ++i) {
    const char* copy = copies.emplace_back(memory[i], job.buffers[i].object->bytes).begin();
    for (const std::size_t offset : job.buffers[i].offsets)
      std::memcpy(arguments.begin() + offset, &copy, sizeof copy);
  }

  running_native = &job;
  try {
    job.function(job.arguments.empty() ? nullptr : arguments.begin());
  } catch (...) {
    note_mistake(job, Kind::exception,
                 "the native function throws an exception\n"
                 "It is called by the driver, so nothing can catch that, and the program ends.");
  }
  running_native = nullptr;

  for (std::size_t i = 0; i < job.buffers.size(); ++i) {
    NativeBuffer& buffer = job.buffers[i];
    buffer.written = copies[i].changed();
    if (buffer.written) std::copy_n(copies[i].begin(), buffer.object->bytes, memory[i]);
    if (!copies[i].overrun()) continue;
    note_mistake(job, Kind::out_of_bounds,
                 fmt::format("the native function writes outside a buffer of {} bytes\n"
                             "Its pointers reach only as far as their buffers do.",
                             buffer.object->bytes));
  }
}

void require_native_kernels(cl_device_id device) {
  const bool offered = device_of(device).id == settings().device
                           ? (ask<cl_bitfield>(DRIVER(clGetDeviceInfo), settings().device,
                                               CL_DEVICE_EXECUTION_CAPABILITIES) &
                              CL_EXEC_NATIVE_KERNEL) != 0
                           : device_of(device).native_kernels;
  if (offered) return;
  forbid(CL_INVALID_OPERATION, Kind::portability,
         "clEnqueueNativeKernel is called on a device that cannot run native kernels\n"
         "Ask first: CL_DEVICE_EXECUTION_CAPABILITIES has the bit CL_EXEC_NATIVE_KERNEL only if it "
         "can. Most GPUs cannot.");
}

// Where the `i`th handle lies in the arguments.
std::size_t offset_of(const NativeKernel& kernel, std::size_t i, const std::string& arguments) {
  const std::size_t offset = reinterpret_cast<std::uintptr_t>(kernel.places[i]) -
                             reinterpret_cast<std::uintptr_t>(kernel.arguments);
  if (offset > kernel.bytes || kernel.bytes - offset < sizeof(cl_mem)) {
    forbid(CL_INVALID_VALUE, Kind::wrong_argument,
           fmt::format("place {} of the native kernel is not within the {} bytes of its arguments\n"
                       "A place is the address of a field, as in &args.field, and the size is that "
                       "of the whole struct.",
                       i, kernel.bytes));
  }
  if (word_at(arguments, offset) != kernel.buffers[i]) {
    forbid(CL_INVALID_VALUE, Kind::wrong_argument,
           fmt::format("place {0} of the native kernel does not hold the handle of buffer {0}\n"
                       "Store buffer() in the field, and give the buffers and their places in the "
                       "same order.",
                       i));
  }
  return offset;
}

std::shared_ptr<NativeJob> job_for(const NativeKernel& kernel, const Object& queue) {
  require_host_memory(kernel.arguments, kernel.bytes);
  const char* start = static_cast<char*>(kernel.arguments);
  auto job = std::make_shared<NativeJob>(NativeJob{kernel.function, {start, start + kernel.bytes}});
  for (std::size_t i = 0; i < kernel.buffers.size(); ++i) {
    const std::size_t offset = offset_of(kernel, i, job->arguments);
    if (kernel.buffers[i] == nullptr) continue;
    const Object* object = &use(kernel.buffers[i], Type::memory);
    require_same_context(queue, *object);
    auto same = std::find_if(job->buffers.begin(), job->buffers.end(),
                             [&](const NativeBuffer& other) { return other.object == object; });
    if (same == job->buffers.end()) same = job->buffers.insert(same, {object});
    same->offsets.push_back(offset);
  }
  // PoCL 3.1 fills the places with the buffers from oldest to newest, however they are listed.
  std::sort(job->buffers.begin(), job->buffers.end(),
            [](const auto& a, const auto& b) { return a.object->serial < b.object->serial; });
  for (void* word : words_in(job->arguments)) {
    const Object* object = look_up(word);
    if (object == nullptr || object->type != Type::memory || object->references == 0 ||
        std::count(kernel.buffers.begin(), kernel.buffers.end(), word) > 0)
      continue;
    forbid(CL_INVALID_VALUE, Kind::wrong_argument,
           "the native kernel's arguments hold a buffer that is not in its list of buffers\n"
           "A cl_mem is a handle, and does not point to the data. The driver puts a pointer in its "
           "place only if you list the buffer, and that place.");
  }
  return job;
}

void judge_native(Command& command, const NativeJob& job) {
  if (job.mistake) find(job.mistake->kind, job.mistake->message, command.frames);
  for (const NativeBuffer& buffer : job.buffers) {
    const Object& object = *buffer.object;
    command.touches.push_back(
        {object.whole, buffer.written, {{object.origin, object.origin + object.bytes}}});
    note_kernel_use(command, static_cast<cl_mem>(object.handle));
  }
  settings().report({ReportEntry::Type::unchecked,
                     "stray reads in the native function (the workbook traces only OpenCL C; "
                     "this is no fault of your answer)"});
}

}  // namespace

void enqueue_native(const Enqueue& enqueue, const NativeKernel& kernel) {
  const Object& queue = use(enqueue.queue, Type::queue);
  require_native_kernels(queue.devices.front());
  const std::shared_ptr<NativeJob> job = job_for(kernel, queue);
  Command command{.type = CL_COMMAND_NATIVE_KERNEL, .name = "the native kernel"};
  for (const NativeBuffer& buffer : job->buffers) {
    command.buffers.push_back(static_cast<cl_mem>(buffer.object->handle));
    require_unmapped(command, command.buffers.back(), false);
  }

  const std::vector<cl_mem> buffers = command.buffers;
  std::vector<void*> block{job.get()};
  block.insert(block.end(), buffers.begin(), buffers.end());
  std::vector<const void*> places;
  for (std::size_t i = 1; i < block.size(); ++i) places.push_back(&block[i]);
  const Issue issue = [&](cl_uint count, const cl_event* list, cl_event* event) {
    return DRIVER(clEnqueueNativeKernel)(
        enqueue.queue, run_native, block.data(), block.size() * sizeof(void*),
        static_cast<cl_uint>(buffers.size()), buffers.empty() ? nullptr : buffers.data(),
        buffers.empty() ? nullptr : places.data(), count, list, event);
  };
  // A plain run does not wait for the job, so it must not look at it.
  const auto after_run = [job](Command& self) {
    if (!plain()) judge_native(self, *job);
  };
  job->command = submit(enqueue, std::move(command), issue, {.after_run = after_run}).id;
  native_jobs().push_back(job);
}

bool called_from_native(const char* call) {
  if (running_native == nullptr) return false;
  note_mistake(*running_native, Kind::deadlock,
               fmt::format("the native function calls {}\n"
                           "It runs inside the driver, and a wait for its own queue would never "
                           "end. Let it work on the pointers that take its buffers' places.",
                           call));
  return true;
}

void report_native_pointers_to(const char* begin, const char* end) {
  for (const std::shared_ptr<NativeJob>& job : native_jobs()) {
    const Command& command = command_at(job->command);
    const std::vector<void*> words = words_in(job->arguments);
    const auto dying = [&](const void* word) {
      return !std::less<const void*>{}(word, begin) && std::less<const void*>{}(word, end);
    };
    if (command.ran || std::none_of(words.begin(), words.end(), dying)) continue;
    find(Kind::missing_wait,
         "the native kernel's arguments point to memory that dies before the kernel runs\n"
         "OpenCL copies the arguments' own bytes, but nothing that they point to. Store the values "
         "themselves, and no pointer or reference to a local variable.",
         command.frames);
  }
}

void report_native_pointers_below(const void* variable) {
  constexpr std::size_t kDeepestCall = 256 << 10;
  const std::lock_guard lock(recorder_mutex());
  const RunningScope recorder(Running::other);
  const std::uintptr_t deepest = reinterpret_cast<std::uintptr_t>(variable) - kDeepestCall;
  // NOLINTNEXTLINE(performance-no-int-to-ptr): stacks grow downwards
  report_native_pointers_to(reinterpret_cast<char*>(deepest), static_cast<const char*>(variable));
}

void forget_native_kernels() {
  native_jobs().clear();
}

}  // namespace workbook::trace
