// The errors that OpenCL's calls return, each with its cause.
#include "verdict/wording/host.hpp"

namespace workbook {
namespace {

constexpr const char* kWholeGroups =
    "The global size counts work-items, not groups, and a launch consists of whole groups: round "
    "it up to a multiple of the local size.";

Rule failed_call(std::string_view id, std::string_view title, const std::string& cause,
                 std::optional<Severity> severity = {}) {
  return {id, Kind::opencl_error, title, "{call} failed with {error} ({code})\n" + cause, severity};
}

}  // namespace

Rules failed_call_rules() {
  return {
      failed_call("call-failed", "an OpenCL call fails", "?{usual_cause}"),
      failed_call("unknown-handle", "a call is given a handle that names no object",
                  "The handle is not that of {object}, and a real driver may crash on it. Is it "
                  "read from a variable that was never set, or from memory that was freed? A "
                  "callback may run, and free its data, inside the call that registers it.",
                  Severity::undefined),

      // Queries, platforms and devices.
      failed_call("query-room-too-small", "a query is given too little room",
                  "The result takes {size} bytes, but you gave it room for {room}. Check its type, "
                  "or ask for its size first."),
      failed_call("query-newer-than-device", "a query is newer than the device",
                  "That query came with OpenCL {since}, and this device has only {version}. Look "
                  "at CL_DEVICE_VERSION first, and use only the queries of that version."),
      failed_call(
          "no-list-and-no-count", "a call is asked for neither a list nor a count",
          "Either pass 0 and a null list to get the count, or a list and how many fit in it."),
      failed_call("partition-without-scheme", "a split names no scheme",
                  "The properties must start with a scheme, such as CL_DEVICE_PARTITION_EQUALLY."),
      failed_call("partition-without-units", "a sub-device is to have no compute unit",
                  "A part needs at least one compute unit."),
      failed_call("partition-too-large", "a sub-device is to be larger than its device",
                  "Each part is to have {units} compute units, but the device has only {in_all}."),
      failed_call("partition-without-counts", "a split has an empty list of counts",
                  "The list of counts is empty."),
      failed_call("partition-without-end", "the properties of a split do not end with 0",
                  "The properties must end with a 0, which is how the driver knows their length."),
      failed_call("sub-device-list-too-short", "the list for the sub-devices is too short",
                  "The split makes {parts} sub-devices, but the list has room for {room}."),

      // Contexts and queues.
      failed_call("context-without-device", "a context is given no device",
                  "A context needs a device."),
      failed_call("context-across-platforms", "a context is given devices of two platforms",
                  "A context's devices must all belong to its platform."),
      failed_call("different-contexts", "objects of two contexts are used together",
                  "The {first} and the {second} belong to different contexts."),
      failed_call("sub-device-not-in-context",
                  "a sub-device is used with the whole device's context",
                  "The context was not made with this sub-device. A context for the whole device "
                  "does not include its sub-devices."),
      failed_call("queue-property-name", "a queue's list of properties lacks a name",
                  "Entry {index} of the list is not the name of a property. The list has pairs of "
                  "a name and its value, and ends with a 0: {{CL_QUEUE_PROPERTIES, bits, 0}}."),
      failed_call("default-queue-not-on-device", "a default queue is not a device queue",
                  "CL_QUEUE_ON_DEVICE_DEFAULT must be combined with CL_QUEUE_ON_DEVICE."),
      failed_call("device-queue-in-order", "a device queue is not out-of-order",
                  "A device queue is always out-of-order, and its properties must say so: add "
                  "CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE."),

      // Buffers and images.
      failed_call("buffer-size", "a buffer is empty or too large", "The size is {bytes} bytes."),
      failed_call("contradicting-memory-flags", "a buffer's flags contradict each other",
                  "Two of the flags contradict each other."),
      failed_call("sub-buffer-of-sub-buffer", "a sub-buffer is divided again",
                  "A sub-buffer cannot be divided again."),
      failed_call("sub-buffer-flags", "a sub-buffer's flags do not fit its buffer's",
                  "A sub-buffer may allow less than its buffer does, but not more, and takes no "
                  "flag about a host pointer. With 0 it has its buffer's flags."),
      failed_call("sub-buffer-empty", "a sub-buffer is empty", "The region is empty."),
      failed_call("sub-buffer-too-large", "a sub-buffer does not fit its buffer",
                  "{size} bytes from byte {origin} do not fit a buffer of {bytes}."),
      failed_call("sub-buffer-misaligned", "a sub-buffer's origin is not aligned",
                  "The origin, {origin} bytes, is not a multiple of this device's {alignment}. Ask "
                  "for CL_DEVICE_MEM_BASE_ADDR_ALIGN, which is in bits."),

      // Transfers and maps.
      failed_call("transfer-size-zero", "a transfer has a size of 0", "The size is 0 bytes."),
      failed_call("transfer-beyond-buffer", "a transfer reaches beyond its buffer",
                  "It reaches byte {end} of a buffer that has {bytes}. Sizes and offsets count "
                  "bytes, not elements, also when a buffer is created."),
      failed_call("rect-beyond-buffer", "a rectangle reaches beyond its buffer",
                  std::string("It reaches byte {end} of a buffer that has {bytes}. ") + kRectUnits),
      failed_call("region-beyond-image", "a region is larger than its image",
                  "The region is larger than the image. It counts pixels, not bytes."),
      failed_call("region-side-zero", "a side of a region is 0",
                  "No side of the region may be 0. A flat region has a depth of 1."),
      failed_call("region-too-large", "a region is larger than any buffer",
                  "The region is far larger than any buffer."),
      failed_call("rect-pitch-too-short", "a rectangle's pitch is shorter than its rows",
                  "A pitch is shorter than the region, whose rows have {width} bytes. Pitches "
                  "count bytes too, but of a region's three numbers only the first does."),
      failed_call("image-pitch-too-short", "an image's pitch is shorter than its rows",
                  "A pitch is shorter than the region, whose rows have {width} bytes. Pitches "
                  "count bytes too."),
      failed_call("null-host-pointer", "a transfer is given a null pointer",
                  "The host pointer is null. An empty vector has no memory to point to."),
      failed_call("host-access-flags", "the host uses a buffer against the buffer's flags",
                  "The buffer's flags do not let the host {verb} it."),
      failed_call(
          "fill-pattern", "a fill's pattern does not fit",
          "The pattern must have 1, 2, 4, … or 128 bytes, and divide the offset and the size."),
      failed_call("copy-overlap", "a copy's source and destination overlap",
                  "The source and the destination overlap. Copy through a second buffer."),
      failed_call("contradicting-map-flags", "a map's flags contradict each other",
                  "CL_MAP_WRITE_INVALIDATE_REGION cannot be combined with other flags."),
      failed_call("unmap-of-unknown-pointer", "an unmap is given a pointer that is not mapped",
                  "The pointer is not one that a map of this buffer has returned."),

      // Programs.
      failed_call("program-build-failed", "the host builds a program that does not compile",
                  "The build log says: {log}"),
      failed_call("program-has-kernels", "a program is built again while it has kernels",
                  "The program still has the kernel {kernel}. Release its kernels before you build "
                  "it again, or create a second program."),
      failed_call("binary-lists-missing", "a list is missing where binaries are loaded",
                  "Pass a list of devices, and for each a binary and its size."),
      failed_call("binary-empty", "a program's binary is empty", "The binary is empty."),
      failed_call("binary-damaged", "a program's binary is damaged",
                  "The binary is damaged: these are not the bytes that a driver gave."),
      failed_call("binary-of-other-device", "a program's binary is for another device",
                  "The binary was made for another device."),
      failed_call("binary-of-other-driver", "a program's binary is from another driver",
                  "The binary was made by another version of the driver."),
      failed_call("binaries-need-pointers", "CL_PROGRAM_BINARIES is not given an array of pointers",
                  "CL_PROGRAM_BINARIES takes an array with a pointer for each device. Each points "
                  "to as many bytes as CL_PROGRAM_BINARY_SIZES gives."),

      // Kernels and launches.
      failed_call("argument-index", "an argument's index is too high",
                  "{kernel} has {parameters}, counted from 0, so there is no number {index}."),
      failed_call("argument-not-set", "an argument is not set",
                  "Argument {index} of {kernel}, `{parameter}`, has not been set."),
      failed_call("program-not-built-for-device", "a program is not built for the queue's device",
                  "The program was built, but not for this queue's device. A build that names no "
                  "device is for all of the context's."),
      failed_call("global-size", "the global size is 0 or negative",
                  "The global size is {global} in dimension {dimension}."),
      failed_call("global-offset", "the global offset is negative",
                  "The offset in dimension {dimension} is too large. It is a size_t, so a negative "
                  "number becomes huge."),
      failed_call(
          "local-size-does-not-divide", "the local size does not divide the global size",
          std::string(
              "?The local size {local} does not divide the global size {global}.{one_dimension} ") +
              kWholeGroups +
              "\n?The local size {local} does not divide the global size {global} in dimension "
              "{dimension}. " +
              kWholeGroups),
      failed_call("required-group-size", "the local size is not the kernel's required one",
                  "The kernel's reqd_work_group_size is {size}, so the launch must have exactly "
                  "that local size."),
      failed_call("native-function-null", "a native kernel has no function",
                  "The function is null."),
      failed_call("native-arguments-missing",
                  "a native kernel's arguments or their size are missing",
                  "Pass the address of the arguments, and their size in bytes."),
      failed_call(
          "native-lists-differ", "a native kernel has only one of its two lists",
          "Pass a list of buffers and a list of their places in the arguments, or neither."),

      // Events.
      failed_call("empty-event-list", "a wait is given no events", "The list of events is empty."),
      failed_call("not-a-user-event", "the status of a command's event is set",
                  "It is not a user event."),
      failed_call("user-event-status", "a user event is given a wrong status",
                  "The status must be CL_COMPLETE or negative."),
      failed_call("user-event-set-twice", "a user event is set twice",
                  "A user event's status can be set only once."),
      failed_call("callback-parameters", "a callback has no function, or a wrong status",
                  "It needs a function, and CL_SUBMITTED, CL_RUNNING or CL_COMPLETE."),
      failed_call(
          "profiling-not-enabled", "times are asked of a queue without profiling",
          "Times are kept only by a queue that was created with CL_QUEUE_PROFILING_ENABLE."),
      failed_call("profiling-before-wait", "times are asked for before the wait",
                  "A command's times exist only when it has finished. Wait for its event first."),

      // Shared virtual memory.
      failed_call("svm-size", "an allocation of shared memory is empty or too large",
                  "The size is {bytes} bytes, so it returns null."),
      failed_call("svm-alloc-failed", "shared memory cannot be allocated",
                  "It returns null. The alignment should be 0, or a power of two."),
      failed_call("svm-copy-null-pointer", "a copy of shared memory is given a null pointer",
                  "One of the pointers is null."),
      failed_call("svm-argument-not-a-pointer",
                  "shared memory is passed for a parameter that is not a pointer",
                  "Argument {index} is `{parameter}`, which takes no shared pointer."),
      failed_call("svm-list-size", "a list of shared pointers has a wrong size",
                  "Pass an array of pointers, and its size in bytes, which is not {bytes}."),
  };
}

}  // namespace workbook
