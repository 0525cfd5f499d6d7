#include "check/launch.hpp"

#include <algorithm>
#include <map>

#include "check/check.hpp"
#include "check/inputs_used.hpp"
#include "check/session.hpp"

namespace workbook::check {
namespace {

using Role = Argument::Role;

// A multiple of every device's alignment for sub-buffers.
constexpr std::size_t kBandStep = 16384;

// A buffer in the middle of a larger one.
class GuardedBuffer {
 public:
  GuardedBuffer(const Argument& argument, std::size_t band, unsigned variant)
      : band_(band), before_(band + argument.bytes.size() + band) {
    const std::size_t size = argument.bytes.size();
    const cl_mem_flags flags = argument.role == Role::input ? CL_MEM_READ_ONLY : CL_MEM_READ_WRITE;
    trace::poison(before_.data(), before_.size(), variant);
    if (argument.role != Role::output) std::copy_n(argument.bytes.begin(), size, &before_[band]);
    if (band > 0) {
      whole_ = cl::Buffer(context(), CL_MEM_COPY_HOST_PTR, before_.size(), before_.data());
      const cl_buffer_region region{band, size};
      part_ = whole_.createSubBuffer(flags, CL_BUFFER_CREATE_TYPE_REGION, &region);
    } else if (argument.role == Role::output) {
      part_ = whole_ = cl::Buffer(context(), flags, size);
    } else {
      part_ = whole_ = cl::Buffer(context(), flags | CL_MEM_COPY_HOST_PTR, size, before_.data());
    }
  }

  [[nodiscard]] const cl::Buffer& buffer() const { return part_; }

  void read_back(const cl::CommandQueue& queue, Argument& argument, const std::string& file) const {
    std::vector<char> after(before_.size());
    queue.enqueueReadBuffer(whole_, CL_TRUE, 0, after.size(), after.data());
    const auto band = static_cast<std::ptrdiff_t>(band_);
    std::copy_n(after.begin() + band, argument.bytes.size(), argument.bytes.begin());
    if (argument.role != Role::input) {
      std::copy_n(before_.begin() + band, argument.bytes.size(), after.begin() + band);
    }
    const auto changed = std::mismatch(after.begin(), after.end(), before_.begin()).first;
    if (changed == after.end() || plain_run()) return;
    const auto element = static_cast<std::ptrdiff_t>(argument.element);
    const std::ptrdiff_t index = (changed - after.begin()) / element - band / element;
    const int count = argument.shape.count();
    stop(finding_for(index >= 0 && index < count ? "changes-input" : "writes-beside-buffer",
                     {{"name", argument.name}, {"index", index}, {"count", count}}, file));
  }

 private:
  std::size_t band_;
  std::vector<char> before_;
  cl::Buffer whole_;
  cl::Buffer part_;
};

// Wide enough for an index that would fit another of the launch's buffers.
std::size_t band_for(const std::vector<Argument>& arguments) {
  std::size_t largest = 0;
  for (const Argument& argument : arguments) largest = std::max(largest, argument.bytes.size());
  return trace::traced() || plain_run() ? 0 : (largest / kBandStep + 1) * kBandStep;
}

cl::NDRange nd_range(int dimensions, Index sides) {
  const auto [x, y, z] =
      trace::Ids{static_cast<std::size_t>(sides.x), static_cast<std::size_t>(sides.y),
                 static_cast<std::size_t>(sides.z)};
  if (dimensions == 1) return {x};
  return dimensions == 2 ? cl::NDRange(x, y) : cl::NDRange(x, y, z);
}

int round_up(int items, int group) {
  return (std::max(items, 1) + group - 1) / group * group;
}

void set_arguments(cl::Kernel& kernel, const std::vector<Argument>& arguments,
                   const std::vector<cl::Buffer>& buffers) {
  std::vector<Shape> shapes;
  for (cl_uint i = 0; i < arguments.size(); ++i) {
    const Argument& argument = arguments[i];
    shapes.push_back(argument.shape);
    if (buffers[i]() != nullptr) {
      kernel.setArg(i, buffers[i]);
    } else {
      kernel.setArg(i, argument.bytes.size(),
                    argument.role == Role::value ? argument.bytes.data() : nullptr);
    }
  }
  case_record::expect_shapes(std::move(shapes));
}

cl::Event run_to_end(const cl::Kernel& kernel, const Range& range, const std::string& file) {
  const int dimensions = std::max(range.items.dimensions(), range.group.dimensions());
  const Index group{range.group.width, std::max(range.group.height, 1),
                    std::max(range.group.depth, 1)};
  const Index items{round_up(range.items.width, group.x), round_up(range.items.height, group.y),
                    round_up(range.items.depth, group.z)};
  const cl::CommandQueue queue = make_queue();
  cl::Event done;
  try {
    queue.enqueueNDRangeKernel(kernel, nd_range(dimensions, range.offset),
                               nd_range(dimensions, items), nd_range(dimensions, group), nullptr,
                               &done);
  } catch (const cl::Error& error) {
    const ocl::Error cause(error.err(), "the launch", ocl::usual_cause(error.err()));
    stop(finding_for("launch-refused", {{"error", cause.what()}}, file));
  }
  queue.finish();
  return done;
}

}  // namespace

void require_one_output_each(const trace::Trace& trace, int position, std::size_t element,
                             const std::string& file) {
  std::map<int, const trace::Access*> by_item;
  const auto index_of = [&](std::int64_t byte) {
    return byte / static_cast<std::int64_t>(element);
  };
  for (const trace::Access& access : trace.accesses) {
    if (access.op == trace::Op::read || access.item == trace::Access::kWholeGroup ||
        trace.arrays[access.array].argument != position)
      continue;
    const trace::Access& own = *by_item.try_emplace(access.item, &access).first->second;
    const std::int64_t index = index_of(own.address);
    if (index == index_of(access.address) && index == index_of(access.address + access.size - 1))
      continue;
    const Field earlier =
        &own == &access ? Field("at_once", "") : Field("earlier", trace.where(own));
    report_finding(
        finding_for("several-outputs-each",
                    {{"who", trace.who(access)}, {"element", trace.where(access)}, earlier}, file,
                    access.line));
    return stop_if_failed();
  }
}

int Launched::position_of(const std::string& name) const {
  for (int i = 0; i < std::ssize(arguments); ++i) {
    if (arguments[i].name == name) return i;
  }
  throw std::logic_error("the launch has no argument named " + name);
}

Launched with_guarded_buffers(const std::string& file, std::vector<Argument> arguments,
                              const std::function<void(const std::vector<cl::Buffer>&)>& use) {
  const std::size_t band = band_for(arguments);
  std::map<unsigned, GuardedBuffer> guarded;
  std::vector<cl::Buffer> buffers(arguments.size());
  for (unsigned i = 0; i < arguments.size(); ++i) {
    if (arguments[i].role == Role::local || arguments[i].role == Role::value) continue;
    buffers[i] = guarded.try_emplace(i, arguments[i], band, i).first->second.buffer();
  }
  note_buffers(arguments, buffers);
  use(buffers);
  stop_if_failed();
  const cl::CommandQueue queue = make_queue();
  for (const auto& [i, buffer] : guarded) buffer.read_back(queue, arguments[i], file);
  return {std::move(arguments), file};
}

Launched launch(cl::Kernel kernel, const Range& range, std::vector<Argument> arguments) {
  stop_if_failed();
  refine_case(fmt::format("groups of {}", range.group));
  const std::string file = trace::answer_file_of(kernel());
  cl::Event done;
  Launched launched =
      with_guarded_buffers(file, arguments, [&](const std::vector<cl::Buffer>& buffers) {
        set_arguments(kernel, arguments, buffers);
        done = run_to_end(kernel, range, file);
      });
  launched.trace = trace::command_of(done())->trace;
  for (int i = 0; launched.trace && i < std::ssize(launched.arguments); ++i) {
    const Argument& argument = launched.arguments[i];
    if (argument.one_each) require_one_output_each(*launched.trace, i, argument.element, file);
  }
  return launched;
}

const trace::Trace* trace_for(const Launched& launched, const std::string& what) {
  if (is_first_use_of_a_trace() && trace::traced() && !launched.trace) {
    report_finding(finding_for("too-many-accesses", {{"what", what}}, launched.file));
  }
  return launched.trace.get();
}

void advise_against_atomics() {
  reword_findings([](Finding& finding) {
    if (finding.rule != "race-lost-update") return;
    for (Field& field : finding.fields) {
      if (field.name == "may_use_atomics") field.name = "no_atomics";
    }
    finding.message = finding_for(finding.rule, finding.fields).message;
  });
}

}  // namespace workbook::check
