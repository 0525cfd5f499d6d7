// The driver runs native kernels, but the function gets copies of its buffers, each between two
// guards. So what it writes can be told, and its out-of-bounds writes do no harm.
#include <algorithm>
#include <cstring>
#include <map>
#include <utility>

#include "trace/model/heap.hpp"
#include "trace/strict/strict.hpp"

namespace workbook::trace {
namespace {

class GuardedCopy {
 public:
  GuardedCopy(const void* data, std::size_t bytes) : all_(kGuardBytes + bytes + kGuardBytes) {
    poison(all_.data(), all_.size(), kUnwrittenPoison);
    std::copy_n(static_cast<const char*>(data), bytes, begin());
    original_ = all_;
  }

  char* begin() { return &all_[kGuardBytes]; }
  [[nodiscard]] bool changed() const { return all_ != original_; }
  [[nodiscard]] bool overrun() const {
    return !std::equal(all_.begin(), all_.begin() + kGuardBytes, original_.begin()) ||
           !std::equal(all_.rbegin(), all_.rbegin() + kGuardBytes, original_.rbegin());
  }

 private:
  std::vector<char> all_;
  std::vector<char> original_;
};

struct NativeBuffer {
  std::size_t bytes = 0;
  std::vector<std::size_t> offsets{};  // Where its pointer goes in the arguments.
  bool written = false;
};

// The driver's thread uses nothing of the recorder but this.
struct NativeJob {
  void(CL_CALLBACK* function)(void*) = nullptr;
  std::string arguments{};
  std::vector<NativeBuffer> buffers{};
  NativeRun run{};
};

thread_local NativeJob* running_job = nullptr;

// The driver's block holds the job, and then a pointer to each of its buffers.
void CL_CALLBACK run_job(void* block) {
  const RunningScope recorder(Running::other);
  NativeJob& job = **static_cast<NativeJob**>(block);
  char** const memory = static_cast<char**>(block) + 1;
  GuardedCopy arguments(job.arguments.data(), job.arguments.size());
  std::vector<GuardedCopy> copies;
  copies.reserve(job.buffers.size());
  for (std::size_t i = 0; i < job.buffers.size(); ++i) {
    const char* copy = copies.emplace_back(memory[i], job.buffers[i].bytes).begin();
    for (const std::size_t offset : job.buffers[i].offsets)
      std::memcpy(arguments.begin() + offset, &copy, sizeof copy);
  }

  running_job = &job;
  try {
    job.function(job.arguments.empty() ? nullptr : arguments.begin());
  } catch (...) {
    job.run.threw = true;
  }
  running_job = nullptr;

  for (std::size_t i = 0; i < job.buffers.size(); ++i) {
    NativeBuffer& buffer = job.buffers[i];
    buffer.written = copies[i].changed();
    if (buffer.written) std::copy_n(copies[i].begin(), buffer.bytes, memory[i]);
    if (copies[i].overrun() && job.run.overrun_bytes == 0) job.run.overrun_bytes = buffer.bytes;
  }
}

class GuardedNativeKernels : public Layer {
 public:
  using Layer::Layer;

  void clEnqueueNativeKernel(cl_command_queue queue, void(CL_CALLBACK* function)(void*),
                             void* arguments, size_t /*bytes*/, cl_uint count, const cl_mem* listed,
                             const void** places, cl_uint waits, const cl_event* wait_list,
                             cl_event* event) override {
    CommandNode& command = model_.commands.issuing();
    const auto job =
        std::make_shared<NativeJob>(NativeJob{function, command.details.native_arguments});
    command.kept_for_driver.push_back(job);
    jobs_[command.id] = job.get();

    // PoCL 3.1 fills the places with the buffers from oldest to newest, however they are listed.
    // The command has them in that order.
    std::vector<void*> block{job.get()};
    block.insert(block.end(), command.buffers.begin(), command.buffers.end());
    std::vector<const void*> own_places;
    for (std::size_t b = 0; b < command.buffers.size(); ++b) {
      own_places.push_back(&block[b + 1]);
      NativeBuffer& buffer = job->buffers.emplace_back();
      buffer.bytes = model_.objects.look_up(command.buffers[b])->bytes;
      for (cl_uint i = 0; i < count; ++i) {
        if (listed[i] != command.buffers[b]) continue;
        buffer.offsets.push_back(static_cast<const char*>(places[i]) -
                                 static_cast<const char*>(arguments));
      }
    }
    const bool none = own_places.empty();
    next_.clEnqueueNativeKernel(queue, run_job, block.data(), block.size() * sizeof(void*),
                                static_cast<cl_uint>(own_places.size()),
                                none ? nullptr : command.buffers.data(),
                                none ? nullptr : own_places.data(), waits, wait_list, event);
  }

  void on_ran(CommandNode& command) override {
    if (command.type != CL_COMMAND_NATIVE_KERNEL || !command.done_in_driver) return;
    const NativeJob& job = *jobs_.at(command.id);
    command.details.native_run = job.run;
    for (std::size_t i = 0; i < job.buffers.size(); ++i) {
      const Object& buffer = *model_.objects.look_up(command.buffers[i]);
      command.touches.push_back(
          {buffer.whole, job.buffers[i].written, {{buffer.origin, buffer.origin + buffer.bytes}}});
    }
  }

 private:
  std::map<std::size_t, const NativeJob*> jobs_;
};

}  // namespace

void add_guarded_native_kernels(LayerStack& stack) {
  stack.push<GuardedNativeKernels>();
}

bool in_native_function() {
  return running_job != nullptr;
}

bool note_call_from_native_function(const char* call) {
  if (!in_native_function()) return false;
  if (running_job->run.opencl_call.empty()) running_job->run.opencl_call = call;
  return true;
}

}  // namespace workbook::trace
