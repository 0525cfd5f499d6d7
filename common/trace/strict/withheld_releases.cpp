// Releases do not reach the driver while an answer runs. So a handle is not reused, and a mistake
// cannot crash the process before it is reported. The exceptions are those without which the driver
// would refuse a right program: to build a program again, and to have memory for more buffers.
#include <algorithm>
#include <deque>
#include <utility>

#include "trace/strict/strict.hpp"

namespace workbook::trace {
namespace {

class WithheldReleases : public Layer {
 public:
  using Layer::Layer;

  void on_create(Object& object) override { object.withheld = true; }

  void clRetainContext(cl_context /*context*/) override {}
  void clRetainCommandQueue(cl_command_queue /*queue*/) override {}
  void clRetainMemObject(cl_mem /*memory*/) override {}
  void clRetainProgram(cl_program /*program*/) override {}
  void clRetainKernel(cl_kernel /*kernel*/) override {}
  void clRetainEvent(cl_event /*event*/) override {}
  void clRetainSampler(cl_sampler /*sampler*/) override {}
  void clReleaseContext(cl_context /*context*/) override { call_destructors(); }
  void clReleaseCommandQueue(cl_command_queue /*queue*/) override { call_destructors(); }
  void clReleaseProgram(cl_program /*program*/) override { call_destructors(); }
  void clReleaseKernel(cl_kernel /*kernel*/) override { call_destructors(); }
  void clReleaseEvent(cl_event /*event*/) override { call_destructors(); }
  void clReleaseSampler(cl_sampler /*sampler*/) override { call_destructors(); }

  void clReleaseMemObject(cl_mem memory) override {
    call_destructors();
    Object& object = *model_.objects.look_up(memory);
    if (object.references > 0 || object.whole != memory) return;
    released_.push_back(&object);
    released_bytes_ += object.bytes;
    if (released_bytes_ > kMostReleasedBytes) free_oldest_buffers();
  }

  void clBuildProgram(cl_program program, cl_uint count, const cl_device_id* devices,
                      const char* options, ProgramCallback notify, void* data) override {
    detach_released_kernels(program);
    next_.clBuildProgram(program, count, devices, options, notify, data);
  }

  void clCompileProgram(cl_program program, cl_uint count, const cl_device_id* devices,
                        const char* options, cl_uint header_count, const cl_program* headers,
                        const char** names, ProgramCallback notify, void* data) override {
    detach_released_kernels(program);
    next_.clCompileProgram(program, count, devices, options, header_count, headers, names, notify,
                           data);
  }

  void clSetMemObjectDestructorCallback(cl_mem memory, void(CL_CALLBACK* function)(cl_mem, void*),
                                        void* data) override {
    add_destructor(memory, function, data);
  }

#ifdef CL_VERSION_3_0
  void clSetContextDestructorCallback(cl_context context,
                                      void(CL_CALLBACK* function)(cl_context, void*),
                                      void* data) override {
    add_destructor(context, function, data);
  }
#endif

  // Lets the driver free each context that nothing uses any more: on a GPU, one is large.
  void on_answer_begin() override {
    std::list<Object>& all = model_.objects.all();
    std::set<cl_context> in_use;
    for (const Object& object : all) {
      const bool held_back =
          object.type == ObjectType::event && !model_.commands.at(object.command).ran;
      if (object.withheld && (object.references > 0 || held_back)) in_use.insert(object.context);
    }
    // NOLINTNEXTLINE(modernize-loop-convert): clang 14 cannot compile libstdc++'s views.
    for (auto object = all.rbegin(); object != all.rend(); ++object) {
      if (object->withheld && !in_use.contains(object->context))
        status_of([&] { release_in_driver(*object); });
    }
  }

 private:
  static constexpr std::size_t kMostReleasedBytes = std::size_t{192} << 20;

  struct Destructor {
    const Object* object;
    std::function<void()> function;
  };

  template <typename Handle>
  void add_destructor(Handle handle, void(CL_CALLBACK* function)(Handle, void*), void* data) {
    if (function == nullptr) return_error(CL_INVALID_VALUE);
    destructors_.insert(destructors_.begin(),
                        {model_.objects.look_up(handle), [=] { function(handle, data); }});
  }

  // The driver would call them too late. Each command that the host sees end releases its event,
  // so they also come once the last command that uses a buffer is over.
  void call_destructors() {
    for (Destructor& destructor : std::exchange(destructors_, {})) {
      if (model_.objects.alive(*destructor.object) || in_a_command(*destructor.object)) {
        destructors_.push_back(std::move(destructor));
      } else {
        destructor.function();
      }
    }
  }

  [[nodiscard]] bool in_a_command(const Object& object) const {
    const std::vector<CommandNode*> unseen = model_.commands.unseen();
    return std::any_of(unseen.begin(), unseen.end(), [&](const CommandNode* command) {
      return command->kernel == object.handle ||
             std::count(command->buffers.begin(), command->buffers.end(), object.handle) > 0;
    });
  }

  [[nodiscard]] bool is_unused(const Object& object) const {
    return object.withheld && !model_.objects.alive(object) && !in_a_command(object);
  }

  void detach_released_kernels(cl_program program) {
    const Object* parent = model_.objects.look_up(program);
    for (Object& kernel : model_.objects.all()) {
      if (kernel.parent == parent && is_unused(kernel)) release_in_driver(kernel);
    }
  }

  // The latest stay, since a mistake is most likely to use those.
  void free_oldest_buffers() {
    for (auto one = released_.begin();
         one != released_.end() && released_bytes_ > kMostReleasedBytes / 2;) {
      Object& buffer = **one;
      if (is_unused(buffer)) release_in_driver(buffer);
      released_bytes_ -= buffer.withheld ? 0 : buffer.bytes;
      one = buffer.withheld ? one + 1 : released_.erase(one);
    }
  }

  void release_in_driver(Object& object) {
    object.withheld = false;
    object.rewritten = nullptr;
    std::string().swap(object.states);
    switch (object.type) {
      case ObjectType::context:
        return next_.clReleaseContext(static_cast<cl_context>(object.handle));
      case ObjectType::queue:
        return next_.clReleaseCommandQueue(static_cast<cl_command_queue>(object.handle));
      case ObjectType::memory:
        return next_.clReleaseMemObject(static_cast<cl_mem>(object.handle));
      case ObjectType::program:
        return next_.clReleaseProgram(static_cast<cl_program>(object.handle));
      case ObjectType::kernel:
        return next_.clReleaseKernel(static_cast<cl_kernel>(object.handle));
      case ObjectType::event:
        return next_.clReleaseEvent(static_cast<cl_event>(object.handle));
      case ObjectType::sampler:
        return next_.clReleaseSampler(static_cast<cl_sampler>(object.handle));
      case ObjectType::device:
        return;
    }
  }

  std::vector<Destructor> destructors_;  // Newest first, as OpenCL calls them.
  std::deque<Object*> released_;         // Buffers and images, oldest first.
  std::size_t released_bytes_ = 0;
};

}  // namespace

void add_withheld_releases(LayerStack& stack) {
  stack.push<WithheldReleases>();
}

}  // namespace workbook::trace
