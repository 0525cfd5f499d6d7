/// \file
/// The objects that were created, and who holds references to them.
#pragma once

#include <deque>
#include <functional>
#include <list>
#include <optional>
#include <unordered_map>

#include "trace/model/api.hpp"
#include "trace/model/command.hpp"

namespace workbook::trace {

enum class ObjectType { context, queue, memory, program, kernel, event, sampler, device };

struct ObjectTypeFacts {
  const char* noun;     ///< "event".
  const char* one;      ///< "an event".
  const char* release;  ///< "clReleaseEvent".
  cl_int invalid;       ///< CL_INVALID_EVENT.
};

ObjectTypeFacts facts_of(ObjectType type);

inline constexpr cl_mem_flags kKernelAccessFlags =
    CL_MEM_READ_WRITE | CL_MEM_WRITE_ONLY | CL_MEM_READ_ONLY;
inline constexpr cl_mem_flags kHostAccessFlags =
    CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS;
inline constexpr cl_mem_flags kHostDataFlags = CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR;

/// What a kernel's parameter has been set to.
struct Argument {
  bool set = false;
  cl_mem memory = nullptr;
  std::size_t local_bytes = 0;
  std::string value{};  ///< The bytes of a value or a sampler.
  const void* svm = nullptr;
  const void* object = nullptr;  ///< The handle, whatever the object's type.
  std::size_t serial = 0;        ///< That object's. The driver may give its handle to a later one.
};

struct RewrittenProgram;

struct Object {
  ObjectType type = ObjectType::context;
  int references = 1;
  void* handle = nullptr;
  Object* parent = nullptr;  ///< The object that this one keeps alive.

  // A context, a program, or a queue with its one device.
  std::vector<cl_device_id> devices{};
  cl_command_queue_properties properties = 0;
  /// What a queue's next command must wait for: its last command if it is in order, else its last
  /// barrier.
  std::optional<std::size_t> fence{};

  // A sub-device.
  cl_device_id root_device = nullptr;

  // A buffer, an image or a pipe.
  cl_mem whole = nullptr;  ///< Itself, or the buffer of which it is a sub-buffer.
  std::size_t origin = 0;
  std::size_t bytes = 0;
  cl_mem_flags flags = 0;
  char* host_memory = nullptr;  ///< With CL_MEM_USE_HOST_PTR.
  bool host_memory_freed = false;
  cl_mem_object_type image_type = 0;  ///< 0 unless it is an image.
  std::size_t packet_bytes = 0;       ///< Above 0 only for a pipe.
  std::string states{};               ///< Of a whole buffer's bytes, as LaunchMemory has them.

  // A program or a kernel.
  std::string answer_file{};
  std::string kernel_name{};
  std::vector<Parameter> parameters{};
  std::vector<Argument> arguments{};
  std::vector<const void*> svm_pointers{};  ///< From clSetKernelExecInfo.

  // A program.
  bool from_source = false;
  std::string options{};
  std::string played_binary{};  ///< If it was loaded from one. That fixes its options.
  std::set<cl_device_id> built_for{};
  std::shared_ptr<RewrittenProgram> rewritten{};

  // A context or a memory object. The driver has pointers to these callbacks.
  std::vector<std::shared_ptr<void>> destructors{};

  // An event.
  std::size_t command = 0;

  // These are filled in as it is added.
  std::size_t serial = 0;  ///< An older object has a lower one.
  cl_context context = nullptr;
  int kept = 0;           ///< References that are meant to stay.
  int borrowed = 0;       ///< References that the check holds while the answer runs.
  bool withheld = false;  ///< The driver still has it, however often it has been released.
  bool answers_own = false;
  bool answer_holds = false;  ///< The answer has created or retained it.
  std::string made_by{};      ///< The call that did so.
  os::Frames frames{};
  /// The answer's retain with the shortest stack. Those of opencl.hpp's classes lie deeper.
  std::string retained_by{};
  os::Frames retained_at{};
  os::Frames released_at{};  ///< The latest release, if it was the answer's.

  /// Whether there is a reference that the answer, or else the check, may give up.
  [[nodiscard]] bool may_release(bool by_answer) const {
    return references > (by_answer ? borrowed : 0);
  }
};

class Objects {
 public:
  Object& add(Object object);
  /// Null for an unknown handle. The object may have been released.
  [[nodiscard]] Object* look_up(const void* handle) const;
  /// As look_up(), but the call fails unless the handle is of this type.
  Object& get(const void* handle, ObjectType type) const;
  /// A queue keeps its context alive, a kernel its program, a context its sub-devices, and so on.
  [[nodiscard]] bool alive(const Object& object) const;
  /// The device that clGetDeviceIDs lists: this one, or the one of which it is a part.
  [[nodiscard]] cl_device_id root_of(cl_device_id device) const;
  /// The arguments of the kernel as they are set, in the kernel's terms.
  [[nodiscard]] std::vector<Array> arrays_of(const Object& kernel) const;
  /// The host has freed these bytes, which a buffer may be using as its own.
  void note_freed(const char* begin, const char* end);
  /// An address that no object has, to serve as a made-up handle.
  void* new_handle() { return &made_up_.emplace_back(); }

  /// Oldest first.
  std::list<Object>& all() { return all_; }
  [[nodiscard]] std::size_t latest_serial() const { return added_; }
  /// Removes these objects. No other may have one of them as its parent.
  void forget_if(const std::function<bool(const Object&)>& is_unneeded);

 private:
  std::list<Object> all_;
  std::size_t added_ = 0;
  std::vector<Object*> on_host_memory_;
  std::unordered_map<const void*, Object*> by_handle_;
  std::deque<std::max_align_t> made_up_;
};

/// The call fails unless both belong to one context.
void require_same_context(const Object& a, const Object& b);

/// The local memory that a kernel needs, with its arguments as they are set.
cl_ulong local_bytes_of(const Object& kernel, Api& api, cl_device_id device);

#ifdef CL_VERSION_2_0
/// No property has a lower number for its name, and no valid bit of a queue a higher one.
inline constexpr cl_queue_properties kLowestPropertyName = 0x1000;
/// The value of CL_QUEUE_PROPERTIES in the list, or 0.
cl_command_queue_properties queue_bits_in(const cl_queue_properties* properties);
bool is_device_queue(cl_command_queue_properties bits);
#endif

}  // namespace workbook::trace
