// The mistakes in host code that a driver does not report.
#include "verdict/wording/host.hpp"

namespace workbook {
namespace {

constexpr const char* kHostOverrun =
    "{call} reaches {bytes} bytes into the host's array, which has only {room} from that "
    "address on\n"
    "OpenCL cannot see where a vector ends. Transfer only as much as the vector holds, and resize "
    "it before you read into it.";
constexpr const char* kNothingMakesItWait =
    "{second} {second_verb} memory that {first} {first_verb}, but nothing makes it wait\n";
constexpr const char* kLocalArgument =
    "\nLocal memory takes its size in bytes and a null pointer, or cl::Local(bytes).";
constexpr const char* kLargeGroup =
    "a group of {items} work-items is more than this device's {limit}\n";
constexpr const char* kGroupAdvice =
    "Many GPUs allow at most 256. Stay within that limit, or ask the kernel for "
    "CL_KERNEL_WORK_GROUP_SIZE.";
constexpr const char* kAskForSchemes =
    "Ask first: CL_DEVICE_PARTITION_PROPERTIES lists the schemes that a device offers. On many "
    "GPUs it holds only a 0.";
constexpr const char* kReadWithinMap =
    "A GPU works on a copy, and only a map copies it back to the host. Read between a map that has "
    "finished and its unmap.";

// A line of its own, for a finding that has the field `polled`.
constexpr const char* kPollIsNoWait =
    "\n?Asking for an event's status (clGetEventInfo) is not a wait, even when the answer is "
    "CL_COMPLETE: the command's results need not be visible yet.{polled}";

// The empty fields `may_block` and `must_not_block` choose the advice that the task accepts.
std::string unfinished(const std::string& meanwhile) {
  const std::string danger =
      "\n?Until you have waited for a transfer, the device may be {verb} that memory at any "
      "moment. ";
  return "{command} does not block, and " + meanwhile + " before it is known to have finished" +
         kPollIsNoWait + danger + "Wait for its event first, or make it block.{may_block}" +
         danger +
         "Do not free the memory, and do not use it, until you have waited for its "
         "event.{must_not_block}";
}

std::string argument(const std::string& given) {
  return "argument {index} of {kernel} is `{parameter}`, but it is given " + given;
}

std::string handle_argument() {
  return "?" + argument("{given}") + "\n?" + argument("something that is not a buffer") +
         "{unknown_handle}\n";
}

Rules host_mistakes() {
  return {
      // Objects and their references.
      {"use-after-release", Kind::use_after_release, "an object is used after its release",
       "{call} is given {object} that has been released\n"
       "Release an object only after its last use, and never one that you return."},
      {"argument-released", Kind::use_after_release,
       "a kernel's argument is released before the launch",
       "?argument {index} of {kernel}, `{parameter}`, is released here, before the "
       "launch{released_here}\n"
       "?argument {index} of {kernel}, `{parameter}`, is still an object from before, which has "
       "been released{released_by_caller}\n"
       "?setArg does not keep an object alive. A temporary, such as one made inside the call to "
       "setArg, is released at the end of its line, and a variable at the end of its block. Keep "
       "the object in a variable, and release it only after the launch is "
       "enqueued.{released_here}\n"
       "?Set this argument before the launch.{released_by_caller}"},
      {"double-release", Kind::extra_release, "an object is released twice",
       "{call} releases {object} that has been released already\n"
       "An object is released once for its creation, and once for each retain."},
      {"release-of-borrowed-object", Kind::extra_release, "the caller's object is released",
       "{call} releases {object} that belongs to the caller\n"
       "Release only what you have created or retained."},
      {"callback-releases-event", Kind::extra_release,
       "a callback releases an event that it has not retained",
       "a callback releases its event, which it has not retained\n"
       "cl::Event(event) takes ownership of an existing reference; cl::Event(event, true) adds "
       "one."},
      {"object-leak", Kind::leak, "an object is never released",
       "?the {object} from {call} is never released\n"
       "?the caller's {object} is retained, and that reference is never released{borrowed}\n"
       "?It holds the driver's memory until {release} is called, on every path that leaves the "
       "function.{not_retained}\n"
       "?This {retain} adds a reference, and each reference needs its own {release}. A new object "
       "already has one, which goes to the caller if you return it. Remove the retain, or add its "
       "release."},

      // The host's memory.
      {"host-array-overrun", Kind::out_of_bounds, "a call reaches beyond the host's array",
       kHostOverrun},
      {"rect-beyond-host-array", Kind::out_of_bounds, "a rectangle reaches beyond the host's array",
       std::string(kHostOverrun) + "\n" + kRectUnits},
      {"host-pointer-freed", Kind::mapping,
       "the array of a CL_MEM_USE_HOST_PTR buffer is freed too early",
       "the array behind a CL_MEM_USE_HOST_PTR buffer has been freed, and the buffer is still "
       "used\n"
       "The array must exist for longer than the buffer and its commands. CL_MEM_COPY_HOST_PTR "
       "makes a copy instead." +
           std::string(kPollIsNoWait)},
      {"host-pointer-changed", Kind::mapping,
       "the array of a CL_MEM_USE_HOST_PTR buffer is changed while a command uses it",
       "the host changes the array behind a CL_MEM_USE_HOST_PTR buffer while {command} may be "
       "using it\n"
       "A device may work on the array itself. Change it only through a map, or let "
       "CL_MEM_COPY_HOST_PTR make a copy." +
           std::string(kPollIsNoWait)},
      {"host-pointer-in-two-buffers", Kind::mapping,
       "two CL_MEM_USE_HOST_PTR buffers have the same array",
       "{command} uses a CL_MEM_USE_HOST_PTR buffer whose array also belongs to another buffer, "
       "and one of them is written\n"
       "One device then changes both buffers, and another device only one. Give each buffer an "
       "array of its own."},
      {"host-pointer-without-map", Kind::mapping,
       "the array of a CL_MEM_USE_HOST_PTR buffer is used without a map",
       "the host's array behind a CL_MEM_USE_HOST_PTR buffer is used without a map\n"
       "A GPU works on a copy. The array is brought up to date by a map, and the copy by an "
       "unmap."},

      // Waits, and the order of commands.
      {"read-used-before-wait", Kind::missing_wait, "the data of a read is used before the wait",
       "{command} does not block, and its data is used before it has arrived\n"
       "The call only enqueues the command. Wait for its event before you look at the data." +
           std::string(kPollIsNoWait)},
      {"read-destination-changed", Kind::missing_wait,
       "the destination of a read is changed before the wait",
       unfinished("the host writes to its destination")},
      {"transfer-variable-ended", Kind::missing_wait,
       "the memory of a transfer goes out of scope before the wait",
       unfinished("the local variable that it uses goes out of scope")},
      {"held-transfer-memory-freed", Kind::missing_wait,
       "the memory of a transfer is gone before the transfer can start",
       "{command} still waits for a user event when its host memory is freed or goes out of scope\n"
       "The call only enqueues the command. Keep the memory alive until the command has finished."},
      {"write-source-changed", Kind::missing_wait,
       "the source of a write is changed before the wait", unfinished("its source is changed")},
      {"transfer-memory-freed", Kind::missing_wait,
       "the memory of a transfer is freed before the wait", unfinished("its host memory is freed")},
      {"transfers-share-host-memory", Kind::missing_wait,
       "two transfers use the same host memory at once",
       unfinished("another transfer uses the same host memory")},
      {"return-before-transfer-ends", Kind::missing_wait,
       "the function returns without waiting for a transfer", unfinished("the function returns")},
      {"missing-dependency-in-queue", Kind::missing_dependency,
       "a missing dependency in an out-of-order queue",
       std::string(kNothingMakesItWait) +
           "An out-of-order queue may run its commands in any order. Put the earlier command's "
           "event in this one's wait list." +
           kPollIsNoWait},
      {"missing-dependency-across-queues", Kind::missing_dependency,
       "a missing dependency between two queues",
       std::string(kNothingMakesItWait) +
           "Two queues run independently of each other. Put the earlier command's event in this "
           "one's wait list." +
           kPollIsNoWait},
      {"buffer-shared-by-devices", Kind::missing_dependency, "two devices use one buffer at once",
       "{first} and {second} may use one buffer at the same time, and it is written to\n"
       "Each device may work on a copy of the whole buffer, so what one writes can be lost, even "
       "in another part of it. Give each device buffers of its own."},
      {"dependency-not-flushed", Kind::missing_flush,
       "a command waits for another queue, which is not flushed",
       "{command} in one queue waits for {idle} in another, which was never flushed\n"
       "A driver may not send a queue's commands to the device until clFlush, so the wait may "
       "never end. Flush a queue before another depends on it."},
      {"poll-without-flush", Kind::missing_flush, "the host polls a command that is not flushed",
       "the host keeps asking about {command}, whose queue was never flushed\n"
       "A driver may not send commands to the device until clFlush, so this loop may never end."},
      {"wait-for-unset-user-event", Kind::deadlock,
       "the host waits for a user event that only it can set",
       "{call} would wait for ever: {command} depends on a user event that has not been set\n"
       "The host cannot set that event while it is waiting."},
      {"user-event-never-set", Kind::deadlock, "a user event is never set",
       "this user event is released without being set, so {command} can never start\n"
       "Only the host can complete a user event. Set its status to CL_COMPLETE."},
      {"release-before-user-event", Kind::deadlock,
       "an object is released while a command waits for a user event",
       "{call} releases {object} while a user event still blocks {command}\n"
       "Until that event is set, only events may be released: a driver may wait in any other "
       "release, and never return. Set the user event first. With opencl.hpp, each object and each "
       "copy of one is released at the end of its block, so declare it where it lives longer, and "
       "pass it by reference."},
      {"event-in-own-wait-list", Kind::wrong_argument,
       "a command's event is stored in its own wait list",
       "{call} is told to store its event in an element of its own wait list\n"
       "A driver may overwrite that element before it has read the list. Store the new event in "
       "another variable, and then release the old one."},

      // Callbacks and threads.
      {"callback-blocks", Kind::deadlock, "a callback blocks",
       "{call} blocks inside a callback, and a callback must not block\n"
       "It runs on a thread of the driver. The command that it waits for may need that thread, so "
       "the program can hang. Enqueue that command without blocking, before the callback, and "
       "register the callback on that command's event."},
      {"callback-data-freed", Kind::use_after_release, "a callback's data is gone before it runs",
       "the data of this callback is freed, or goes out of scope, before the callback has run\n"
       "A callback may run late, even after a wait for its event has returned. Put its data on the "
       "heap, and let the callback delete it."},
      {"costly-call-in-callback", Kind::deadlock, "a callback makes a costly call",
       "{call} is called inside a callback\n"
       "A callback runs on a thread of the driver, and must return quickly. Create contexts and "
       "queues, and build programs, before you register it."},
      {"kernel-shared-by-threads", Kind::data_race, "two threads use one kernel object at once",
       "this thread sets an argument of {kernel} while another thread uses the same kernel object\n"
       "A kernel object has one set of arguments, and setting them is not thread-safe: a launch "
       "may get the other thread's. Hold one lock from the first argument until the launch is "
       "enqueued, or give each thread a kernel object of its own."},

      // Maps.
      {"buffer-still-mapped", Kind::mapping, "a command uses a buffer that is still mapped",
       "{command} uses a buffer that is still mapped\n"
       "?While any part of it is mapped for writing, it belongs to the host, and a GPU sees what "
       "you wrote only after the unmap. Unmap it first.{for_writing}\n"
       "?While any part of it is mapped for reading, commands may read it, but not write to it. "
       "Unmap it first.{for_reading}"},
      {"overlapping-maps", Kind::mapping, "two maps overlap, and one is for writing",
       "this map overlaps another that is still open, and one of the two is for writing\n"
       "Only maps for reading may overlap. Unmap the other first. To read and write the same "
       "bytes, use one map with CL_MAP_READ | CL_MAP_WRITE."},
      {"write-through-read-map", Kind::mapping, "the host writes through a map for reading",
       "the host writes to memory that this map gave it only for reading\n"
       "Without CL_MAP_WRITE, one device keeps the change and another loses it. Add that flag if "
       "the buffer should change. If it should not, work on a copy of the values."},
      {"read-of-invalidated-map", Kind::uninitialised,
       "the host needs the old contents of a map that discards them",
       "this map discards the old contents, but the host reads them, or leaves some of them "
       "unwritten\n"
       "With CL_MAP_WRITE_INVALIDATE_REGION, the mapped memory is uninitialised. Write every byte "
       "of the range and read none, or map with CL_MAP_WRITE."},
      {"unmap-before-wait", Kind::missing_wait, "a map is unmapped before the wait",
       "the map does not block, and is unmapped before it is known to have finished\n"
       "Its pointer may be used only after you have waited for the map." +
           std::string(kPollIsNoWait)},
      {"write-outside-map", Kind::out_of_bounds, "the host writes outside a map",
       "the host writes outside the {bytes} bytes that this map gave it\n"
       "A map's size counts bytes, and its pointer starts at the map's offset."},
      {"read-after-unmap", Kind::mapping, "a mapped pointer is read after the unmap",
       "the mapped pointer is read after this unmap\n"
       "It is valid only between the map and the unmap. Copy out what you need first."},
      {"write-after-unmap", Kind::mapping, "a mapped pointer is written to after the unmap",
       "the pointer from this map is written to after its unmap\n"
       "It is valid only between the map and the unmap."},
      {"map-leak", Kind::leak, "a map is never unmapped",
       "this map is never unmapped\n"
       "Every map needs its {unmap}."},

      // Kernel arguments and samplers.
      {"argument-size", Kind::wrong_argument, "an argument has the wrong type",
       argument("{given} instead of {size}") +
           "\n"
           "OpenCL does not convert an argument for you. Pass a cl_{type}."},
      {"local-argument-has-value", Kind::wrong_argument, "a local argument is given a value",
       argument("a value") + kLocalArgument},
      {"local-argument-size-zero", Kind::wrong_argument, "a local argument is given a size of 0",
       argument("a size of 0") + kLocalArgument},
      {"argument-not-a-buffer", Kind::wrong_argument, "a pointer argument is not given a buffer",
       handle_argument() + "A kernel cannot access the host's vector or array, only a buffer. To "
                           "clSetKernelArg, pass sizeof(cl_mem) and the address of the cl_mem, as "
                           "in &buffer. To the setArg of opencl.hpp, pass the cl::Buffer itself."},
      {"argument-not-an-image", Kind::wrong_argument, "an image argument is not given an image",
       handle_argument() +
           "A kernel cannot access the host's pixels, only an image. To setArg, pass the "
           "cl::Image2D. To clSetKernelArg, pass sizeof(cl_mem) and the address of the cl_mem."},
      {"argument-not-a-sampler", Kind::wrong_argument, "a sampler argument is not given a sampler",
       argument("{given}") + "\nTo setArg, pass the cl::Sampler. To clSetKernelArg, pass "
                             "sizeof(cl_sampler) and the address of the cl_sampler."},
      {"argument-not-a-pipe", Kind::wrong_argument, "a pipe argument is not given a pipe",
       argument("something that is not a pipe") +
           "\nPass the cl_mem that clCreatePipe returns, or a cl::Memory that holds it."},
      {"pipe-packet-size", Kind::wrong_argument, "a pipe has packets of the wrong size",
       argument("a pipe for packets of {given}") +
           "\nSuch a packet has {size}. clCreatePipe takes the bytes of one packet, and then a "
           "number of packets."},
      {"argument-svm-as-buffer", Kind::wrong_argument, "shared memory is passed like a buffer",
       argument("shared memory as if that were a buffer") +
           "\nA shared pointer has a call of its own, clSetKernelArgSVMPointer."},
      {"image-read-and-written", Kind::wrong_argument,
       "one image is a kernel's input and its output",
       "{kernel} is given the same image for `{source}`, which it reads, and for `{target}`, which "
       "it writes\n"
       "A GPU reads images through a cache that does not see the writes. Use two images."},
      {"sampler-repeat-not-normalised", Kind::wrong_argument,
       "a sampler repeats without normalised coordinates",
       "the sampler has {mode}, which works only with normalised coordinates\n"
       "That mode repeats the whole image in every direction. The one that gives the nearest pixel "
       "of the edge is CL_ADDRESS_CLAMP_TO_EDGE."},

      // Limits and optional features.
      {"group-too-large", Kind::portability, "a group is larger than the device allows",
       std::string(kLargeGroup) + kGroupAdvice},
      {"group-larger-than-launch", Kind::portability,
       "the global size and the local size are swapped",
       std::string(kLargeGroup) +
           "It is also more than the whole launch, which has {in_all}. In the call, the global "
           "size comes first, and the local size after it.\n" +
           kGroupAdvice},
      {"group-too-large-for-kernel", Kind::portability, "a group is larger than the kernel allows",
       "a group of {items} work-items is more than this kernel's {limit}\n"
       "A kernel that needs many registers has a lower limit than its device, and each kernel has "
       "its own. Ask {kernel} itself for CL_KERNEL_WORK_GROUP_SIZE."},
      {"group-side-too-large", Kind::portability, "a group is too long in one dimension",
       "a group has {items} work-items in dimension {dimension}, and this device allows {limit}\n"
       "Each dimension has its own limit, which CL_DEVICE_MAX_WORK_ITEM_SIZES gives. Put the long "
       "side of a group in dimension 0."},
      {"local-memory-limit", Kind::portability, "a kernel needs too much local memory",
       "{kernel} needs {bytes} bytes of local memory\n"
       "Many GPUs have only {limit}."},
      {"constant-memory-limit", Kind::portability, "a kernel needs too much constant memory",
       "{kernel} needs {bytes} bytes of constant memory\n"
       "Many GPUs have only {limit}."},
      {"no-sub-devices", Kind::portability, "a device is split that cannot be",
       std::string("clCreateSubDevices is called on a device that cannot be split\n") +
           kAskForSchemes},
      {"no-partition-scheme", Kind::portability,
       "a device is split in a way that it does not offer",
       std::string("clCreateSubDevices is called on a device that cannot be split in this way\n") +
           kAskForSchemes},
      {"no-native-kernels", Kind::portability, "a native kernel is used on a device that has none",
       "clEnqueueNativeKernel is called on a device that cannot run native kernels\n"
       "Ask first: CL_DEVICE_EXECUTION_CAPABILITIES has the bit CL_EXEC_NATIVE_KERNEL only if it "
       "can. Most GPUs cannot."},
      {"no-device-enqueue", Kind::portability, "a device queue is used on a device that has none",
       "a device queue is created on a device that lacks device-side enqueue\n"
       "Ask first: OpenCL 1.2 never has it, and 2.x always has it. From 3.0 on, query "
       "CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES."},
      {"no-svm", Kind::portability, "shared memory is used on a device that has none",
       "clSVMAlloc is called for a device that has no shared virtual memory\n"
       "Ask first: OpenCL 1.2 never has it, and 2.x always has it. From 3.0 on, query "
       "CL_DEVICE_SVM_CAPABILITIES."},
      {"fine-grained-svm", Kind::portability, "shared memory is fine-grained",
       "this allocation is fine-grained, and many GPUs share memory only coarse-grained\n"
       "Pass just CL_MEM_READ_WRITE, and map the memory whenever the host needs it."},
      {"system-svm", Kind::portability, "a kernel is to use all of the host's memory",
       "only CL_KERNEL_EXEC_INFO_SVM_PTRS works on a device whose shared memory is coarse-grained"},

      // Shared virtual memory.
      {"svm-null-pointer", Kind::wrong_argument, "a null pointer is passed as shared memory",
       "{call} is given a null pointer\n"
       "That is what clSVMAlloc returns when it fails. Test its result before you use it."},
      {"svm-pointer-not-shared", Kind::wrong_argument, "ordinary memory is passed as shared memory",
       "{call} is given a pointer that does not point into memory from clSVMAlloc\n"
       "Pass the pointer itself, not its address. A vector's memory is not shared."},
      {"svm-memory-as-list", Kind::wrong_argument,
       "shared memory is passed in place of a list of pointers",
       "clSetKernelExecInfo is given the shared memory itself\n"
       "It takes an array of pointers, with one into each allocation."},
      {"svm-use-after-free", Kind::use_after_release, "shared memory is used after it is freed",
       "{call} needs shared memory that has been freed already"},
      {"svm-overrun", Kind::out_of_bounds, "a call reaches beyond an allocation of shared memory",
       "{call} reaches {bytes} bytes into an allocation that has only {room}\n"
       "The size that clSVMAlloc takes counts bytes too."},
      {"svm-read-only", Kind::access_flags, "a kernel writes to read-only shared memory",
       "{kernel} writes to `{parameter}`, but that memory was allocated CL_MEM_READ_ONLY\n"
       "The flag says what kernels may do, not the host."},
      {"svm-write-beyond-end", Kind::out_of_bounds,
       "the host writes beyond an allocation of shared memory",
       "the host writes beyond the {bytes} bytes of this allocation\n"
       "Its size counts bytes, not elements."},
      {"svm-write-without-map", Kind::mapping, "the host writes to shared memory without a map",
       "the host writes to byte {byte} of this allocation while that is not mapped\n"
       "The address is shared, but a GPU works on a copy. The host may use only the bytes that "
       "clEnqueueSVMMap names, and only until clEnqueueSVMUnmap."},
      {"svm-write-through-read-map", Kind::mapping,
       "the host writes to shared memory that is mapped for reading",
       "the host writes to memory that this map gave it only for reading\n"
       "Without CL_MAP_WRITE, the unmap may not copy anything to the device."},
      {"svm-write-before-wait", Kind::missing_wait,
       "the host writes to shared memory before its map has finished",
       "this map does not block, and the host writes to the memory before it has waited\n"
       "Pass CL_TRUE, or wait for the map's event."},
      {"svm-read-after-launch", Kind::mapping,
       "the host reads a kernel's shared memory without a map",
       std::string("the host reads shared memory after this launch, while it is not mapped\n") +
           kReadWithinMap},
      {"svm-read-after-unmap", Kind::mapping, "the host reads shared memory after the unmap",
       std::string("the host reads shared memory after this unmap, while it is not mapped\n") +
           kReadWithinMap},
      {"svm-still-mapped", Kind::mapping, "a kernel uses shared memory that is still mapped",
       "{command} uses shared memory that is still mapped\n"
       "While it is mapped it belongs to the host, and a GPU sees what you wrote only after "
       "clEnqueueSVMUnmap. That is true for each allocation."},
      {"svm-copy-while-mapped", Kind::mapping,
       "a copy or a fill uses shared memory that is still mapped",
       "{command} uses memory that is still mapped"},
      {"svm-unmap-without-map", Kind::mapping, "shared memory is unmapped without a map",
       "this unmap has no map of the same pointer to end"},
      {"svm-unmap-before-wait", Kind::missing_wait,
       "shared memory is unmapped before its map has finished",
       "this map does not block, and is unmapped before it is known to have finished\n"
       "The host may use the memory only after you have waited for the map." +
           std::string(kPollIsNoWait)},
      {"svm-double-free", Kind::extra_release, "shared memory is freed twice",
       "{call} is given a pointer that has been freed already, or that clSVMAlloc did not return"},
      {"svm-free-before-wait", Kind::missing_wait, "shared memory is freed while a command uses it",
       "this memory is freed while {command} may still be using it\n"
       "Unlike a release, clSVMFree does not wait. Finish the queue first." +
           std::string(kPollIsNoWait)},
      {"svm-leak", Kind::leak, "shared memory is never freed",
       "this shared memory is never freed\n"
       "No destructor frees it: each clSVMAlloc needs its clSVMFree."},

      // Native kernels.
      {"native-place-outside", Kind::wrong_argument,
       "a native kernel's place lies outside its arguments",
       "place {index} of the native kernel is not within the {bytes} bytes of its arguments\n"
       "A place (an entry of args_mem_loc) is the address of a field, as in &args.field, and the "
       "size is that of the whole struct."},
      {"native-place-mismatch", Kind::wrong_argument,
       "a native kernel's places do not match its buffers",
       "place {index} of the native kernel does not hold the handle of buffer {index}\n"
       "Store buffer() in the field, and give the buffers and their places in the same order."},
      {"native-buffer-not-listed", Kind::wrong_argument,
       "a native kernel's buffer is not in its list",
       "the native kernel's arguments hold a buffer that is not in its list of buffers\n"
       "A cl_mem is a handle, and does not point to the data. The driver puts a pointer in its "
       "place only if you list the buffer, and that place."},
      {"native-dangling-pointer", Kind::missing_wait,
       "a native kernel's arguments point to freed memory",
       "the native kernel's arguments point to memory that is freed or goes out of scope before "
       "the kernel runs\n"
       "OpenCL copies the arguments' own bytes, but nothing that they point to. Store the values "
       "themselves, and no pointer or reference to a local variable."},
      {"native-calls-opencl", Kind::deadlock, "a native function calls OpenCL",
       "the native function calls {call}\n"
       "It runs inside the driver, and a wait for its own queue would never end. Use only the "
       "pointers that the driver puts in place of the buffers' handles."},
      {"native-throws", Kind::exception, "a native function throws an exception",
       "the native function throws an exception\n"
       "It is called by the driver, so nothing can catch that, and the program ends."},
      {"native-overrun", Kind::out_of_bounds, "a native function writes outside a buffer",
       "the native function writes outside a buffer of {bytes} bytes\n"
       "Each pointer is valid only up to the end of its buffer."},
  };
}

}  // namespace

Rules host_rules() {
  Rules all = host_mistakes();
  const Rules errors = failed_call_rules();
  all.insert(all.end(), errors.begin(), errors.end());
  return all;
}

std::vector<std::string> unchecked_without_tracing(const std::string& feature) {
  return {"races", "out-of-bounds reads",
          "uninitialised values (the workbook cannot trace " + feature +
              "; this is not a mistake in your answer)"};
}

std::string unchecked_in_native_function() {
  return "out-of-bounds reads in the native function (the workbook traces only OpenCL C; this is "
         "not a mistake in your answer)";
}

}  // namespace workbook
