#include "layer/checking_device.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "layer/shown_devices.hpp"
#include "text/text.hpp"

namespace workbook::layer {
namespace {

using trace::Api;
using trace::ask;
using trace::OwnedMemory;

constexpr std::size_t kMostSlices = 64;
constexpr std::size_t kLargestDrawnBuffer = 16 << 10;

cl_device_id best_device(Api& loader, cl_device_id otherwise) {
  cl_device_id cpu = nullptr;
  for (cl_device_id device : all_devices(loader)) {
    if ((trace::device_info<cl_device_type>(loader, device, CL_DEVICE_TYPE) & CL_DEVICE_TYPE_CPU) ==
        0)
      continue;
    auto* platform = trace::device_info<cl_platform_id>(loader, device, CL_DEVICE_PLATFORM);
    if (contains(trace::ask_text(loader, &Api::clGetPlatformInfo, platform, CL_PLATFORM_NAME),
                 "Portable Computing Language"))
      return device;
    if (cpu == nullptr) cpu = device;
  }
  return cpu != nullptr ? cpu : otherwise;
}

// The copies of one launch's arguments.
class ArgumentCopies {
 public:
  ArgumentCopies(Api& driver, const LaunchToCopy& launch, cl_context context,
                 cl_command_queue queue)
      : driver_(driver),
        launch_(launch),
        context_(context),
        queue_(queue),
        from_(trace::private_queue(driver, launch.kernel.context, launch.device)),
        kernel_(launch.kernel) {
    kernel_.context = context;
    for (std::size_t i = 0; i < launch.wholes.size(); ++i) {
      const trace::Array& array = launch.plan.memory[i].array;
      if (!launch.wholes[i]) continue;
      const trace::Span own{array.origin, array.origin + array.bytes};
      trace::Span& used =
          wholes_.try_emplace(launch.wholes[i].get(), Whole{own}).first->second.used;
      used = {std::min(used.begin, own.begin), std::max(used.end, own.end)};
    }
    for (std::size_t i = 0; i < kernel_.arguments.size(); ++i) replace(i);
  }

  [[nodiscard]] const trace::Object& kernel() const { return kernel_; }

 private:
  // Arguments that share memory share its copy too.
  struct Whole {
    trace::Span used;
    cl_mem copy = nullptr;
  };

  void replace(std::size_t index) {
    trace::Argument& argument = kernel_.arguments[index];
    const trace::Parameter& parameter = kernel_.parameters[index];
    if (parameter.passing == trace::Passing::pipe || parameter.type == "queue_t")
      throw UncopiableArgument{index};
    if (argument.svm != nullptr) return replace_shared_pointer(index);
    if (parameter.passing == trace::Passing::sampler) return replace_sampler(argument);
    cl_mem original = launch_.wholes[index].get();
    if (original == nullptr) return;
    const trace::Array& array = launch_.plan.memory[index].array;
    Whole& whole = wholes_.at(original);
    if (whole.copy == nullptr)
      whole.copy = array.is_image ? copy_image(original, index) : copy_buffer(original, whole.used);
    argument.memory = whole.copy;
    if (array.origin == whole.used.begin) return;
    const cl_buffer_region region{array.origin - whole.used.begin, array.bytes};
    argument.memory =
        keep(driver_.clCreateSubBuffer(whole.copy, 0, CL_BUFFER_CREATE_TYPE_REGION, &region));
  }

  void replace_shared_pointer(std::size_t index) {
    const trace::LaunchMemory& memory = launch_.plan.memory[index];
    char*& copy = shared_[memory.array.block];
    if (copy == nullptr) copy = copy_shared_memory(memory.array.block, index);
    kernel_.arguments[index].svm = copy + memory.address;
  }

  // Pointers in a copy would lead to the program's own memory, and a kernel that waits for the host
  // through atomics would wait for ever.
  char* copy_shared_memory(int block, std::size_t index) {
    const auto original = std::ranges::find(launch_.allocations, block, &trace::Allocation::block);
    if (original == launch_.allocations.end() || (original->flags & CL_MEM_SVM_ATOMICS) != 0 ||
        !kernel_.svm_pointers.empty())
      throw UncopiableArgument{index};
    std::vector<std::uintptr_t> words(original->bytes / sizeof(std::uintptr_t) + 1);
    driver_.clEnqueueSVMMemcpy(from_.get(), CL_TRUE, words.data(), original->start, original->bytes,
                               0, nullptr, nullptr);
    void* copy = may_read_pointers() && has_shared_pointer(words)
                     ? nullptr
                     : driver_.clSVMAlloc(context_, CL_MEM_READ_WRITE, original->bytes, 0);
    if (copy == nullptr) throw UncopiableArgument{index};
    kept_.emplace_back(copy, [&driver = driver_, context = context_](void* start) {
      driver.clSVMFree(context, start);
    });
    driver_.clEnqueueSVMMemcpy(queue_, CL_TRUE, copy, words.data(), original->bytes, 0, nullptr,
                               nullptr);
    return static_cast<char*>(copy);
  }

  // Memory that has never been set often holds old pointers, so the arguments' types count too.
  [[nodiscard]] bool may_read_pointers() const {
    return std::ranges::any_of(launch_.plan.memory, [&](const trace::LaunchMemory& memory) {
      const trace::Array& array = memory.array;
      if (array.argument < 0 || kernel_.arguments[array.argument].svm == nullptr) return false;
      const std::string& type = kernel_.parameters[array.argument].type;
      return array.element == 0 || contains(type, "long") || contains(type, "char");
    });
  }

  [[nodiscard]] bool has_shared_pointer(const std::vector<std::uintptr_t>& words) const {
    std::map<std::uintptr_t, std::uintptr_t> starts_by_end;
    for (const trace::Allocation& allocation : launch_.allocations) {
      const auto start = reinterpret_cast<std::uintptr_t>(allocation.start);
      starts_by_end[start + allocation.bytes] = start;
    }
    return std::any_of(words.begin(), words.end(), [&](std::uintptr_t word) {
      const auto next = starts_by_end.lower_bound(word);
      return next != starts_by_end.end() && next->second <= word;
    });
  }

  void replace_sampler(trace::Argument& argument) {
    auto* original = static_cast<cl_sampler>(const_cast<void*>(argument.object));
    const auto property = [&](cl_sampler_info what) {
      return ask<cl_uint>(driver_, &Api::clGetSamplerInfo, original, what);
    };
    cl_sampler copy = driver_.clCreateSampler(context_, property(CL_SAMPLER_NORMALIZED_COORDS),
                                              property(CL_SAMPLER_ADDRESSING_MODE),
                                              property(CL_SAMPLER_FILTER_MODE));
    kept_.push_back(trace::owned(driver_, copy, &Api::clReleaseSampler));
    argument.value.assign(reinterpret_cast<const char*>(&copy), sizeof(cl_sampler));
  }

  cl_mem copy_buffer(cl_mem original, trace::Span used) {
    const std::size_t bytes = used.end - used.begin;
    const auto flags = ask<cl_mem_flags>(driver_, &Api::clGetMemObjectInfo, original, CL_MEM_FLAGS);
    if ((flags & (CL_MEM_HOST_NO_ACCESS | CL_MEM_HOST_WRITE_ONLY)) != 0) {
      cl_mem readable =
          keep(driver_.clCreateBuffer(launch_.kernel.context, CL_MEM_READ_WRITE, bytes, nullptr));
      driver_.clEnqueueCopyBuffer(from_.get(), original, readable, used.begin, 0, bytes, 0, nullptr,
                                  nullptr);
      return copy_buffer(readable, {0, bytes});
    }
    cl_mem copy = keep(driver_.clCreateBuffer(context_, CL_MEM_READ_WRITE, bytes, nullptr));
    void* mapped = driver_.clEnqueueMapBuffer(queue_, copy, CL_TRUE, CL_MAP_WRITE_INVALIDATE_REGION,
                                              0, bytes, 0, nullptr, nullptr);
    driver_.clEnqueueReadBuffer(from_.get(), original, CL_TRUE, used.begin, bytes, mapped, 0,
                                nullptr, nullptr);
    driver_.clEnqueueUnmapMemObject(queue_, copy, mapped, 0, nullptr, nullptr);
    return copy;
  }

  cl_mem copy_image(cl_mem original, std::size_t index) {
    const auto side = [&](cl_image_info what) {
      return ask<std::size_t>(driver_, &Api::clGetImageInfo, original, what);
    };
    cl_image_desc shape{};
    shape.image_type =
        ask<cl_mem_object_type>(driver_, &Api::clGetMemObjectInfo, original, CL_MEM_TYPE);
    if (shape.image_type == CL_MEM_OBJECT_IMAGE1D_BUFFER) throw UncopiableArgument{index};
    shape.image_width = side(CL_IMAGE_WIDTH);
    shape.image_height = side(CL_IMAGE_HEIGHT);
    shape.image_depth = side(CL_IMAGE_DEPTH);
    shape.image_array_size = side(CL_IMAGE_ARRAY_SIZE);
    // A side that the image lacks is 0, and the next one takes its place.
    trace::Ids size{1, 1, 1};
    std::ranges::remove_copy(std::array{shape.image_width, shape.image_height,
                                        shape.image_depth + shape.image_array_size},
                             size.begin(), std::size_t{0});
    const trace::Ids corner{};
    std::string pixels(trace::items_in(size) * side(CL_IMAGE_ELEMENT_SIZE), '\0');
    driver_.clEnqueueReadImage(from_.get(), original, CL_TRUE, corner.data(), size.data(), 0, 0,
                               pixels.data(), 0, nullptr, nullptr);
    const auto format =
        ask<cl_image_format>(driver_, &Api::clGetImageInfo, original, CL_IMAGE_FORMAT);
    return keep(
        driver_.clCreateImage(context_, CL_MEM_COPY_HOST_PTR, &format, &shape, pixels.data()));
  }

  cl_mem keep(cl_mem memory) {
    kept_.push_back(trace::owned(driver_, memory, &Api::clReleaseMemObject));
    return memory;
  }

  Api& driver_;
  const LaunchToCopy& launch_;
  cl_context context_;
  cl_command_queue queue_;
  std::shared_ptr<std::remove_pointer_t<cl_command_queue>> from_;
  trace::Object kernel_;
  std::map<cl_mem, Whole> wholes_;
  std::map<int, char*> shared_;  // The copies of shared virtual memory, by block.
  std::vector<std::shared_ptr<void>> kept_;
};

}  // namespace

CheckingDevice::CheckingDevice(Api& loader, cl_device_id otherwise)
    : driver_(loader),
      device_(best_device(loader, otherwise)),
      context_(loader.clCreateContext(nullptr, 1, &device_, nullptr, nullptr)),
      queue_(loader.clCreateCommandQueue(context_, device_, 0)) {}

trace::Trace CheckingDevice::run(trace::RewrittenProgram& program, LaunchToCopy& launch) {
  static_cast<void>(program.facts_of(launch.kernel));  // Before the copies are made in vain.
  const ArgumentCopies copies(driver_, launch, context_, queue_);
  const auto read_contents = [&](std::string trace::ArgumentState::*moment) {
    for (std::size_t i = 0; i < launch.arguments.size(); ++i) {
      const trace::Array& array = launch.plan.memory[i].array;
      if (!launch.wholes[i] || array.is_image || array.bytes > kLargestDrawnBuffer) continue;
      std::string& bytes = launch.arguments[i].*moment;
      bytes.resize(array.bytes);
      driver_.clEnqueueReadBuffer(queue_, copies.kernel().arguments[i].memory, CL_TRUE, 0,
                                  bytes.size(), bytes.data(), 0, nullptr, nullptr);
    }
  };
  launch.plan.most_local_bytes =
      trace::device_info<cl_ulong>(driver_, device_, CL_DEVICE_LOCAL_MEM_SIZE);
  launch.plan.most_slices = std::min<std::size_t>(
      kMostSlices, trace::device_info<cl_uint>(driver_, device_, CL_DEVICE_MAX_COMPUTE_UNITS));
  read_contents(&trace::ArgumentState::before);
  trace::Trace trace =
      trace::TracedLaunch(driver_, program, copies.kernel(), device_, queue_, scratch_)
          .run(launch.plan);
  read_contents(&trace::ArgumentState::after);
  return trace;
}

}  // namespace workbook::layer
