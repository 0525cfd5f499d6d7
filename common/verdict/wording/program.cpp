// What only a whole program can get wrong, and what goes unchecked in one.
#include "verdict/wording/program.hpp"

#include <fmt/format.h>

#include "verdict/wording/rule.hpp"

namespace workbook {

Rules program_rules() {
  return {
      {"exit-before-read-ends", Kind::missing_wait, "the program ends without waiting for a read",
       "{command} does not block, and the program ends without having waited for it\n"
       "The call only enqueues the command, so the data may not have arrived when the host uses "
       "it. Wait for its event, or pass CL_TRUE to make it block.\n"
       "?Asking for an event's status (clGetEventInfo) is not a wait.{polled}"},
      {"group-larger-than-usual", Kind::portability, "a group is larger than many GPUs allow",
       "{kernel} is launched in groups of {items} work-items, and many GPUs allow only {limit}\n"
       "Stay within that, or ask the kernel for CL_KERNEL_WORK_GROUP_SIZE."},
  };
}

std::string unchecked_text(Gap gap, std::string_view subject, std::string_view detail) {
  const std::string kernel = fmt::format("the kernel {}", subject);
  switch (gap) {
    case Gap::call_not_modelled:
      return fmt::format("a call of {}, which the driver accepts but the rules cannot follow{}{}",
                         subject, detail.empty() ? "" : ": ", detail);
    case Gap::extension:
      return fmt::format("calls of the extension function {}, and unset values in buffers",
                         subject);
    case Gap::shared_context:
      return "the objects that a context shares with another API, and unset values in buffers";
    case Gap::kernel_without_source:
      return kernel + ", since clBuildProgram has not built it from source";
    case Gap::kernel_untraceable:
      return fmt::format("{}, since the tracer cannot handle {}", kernel, detail);
    case Gap::kernel_argument:
      return fmt::format("{}, since the argument for `{}` cannot be copied", kernel, detail);
    case Gap::kernel_refused:
      return fmt::format("{}, since the driver refuses its traced run with {}", kernel, detail);
    case Gap::kernel_too_long:
      return fmt::format(
          "the rest of {}: a work-item runs for longer than the tracer follows, or for ever",
          kernel);
    case Gap::no_kernels:
      return "what happens inside kernels, because of --host-only";
    case Gap::no_layers:
      return "everything: the OpenCL loader has no layers";
    case Gap::no_calls:
      break;
  }
  return "everything: the program made no OpenCL call, or the loader found no driver";
}

}  // namespace workbook
