/// \file
/// The objects that were created, and who holds references to them.
///
/// Releases do not reach the driver while an answer runs. So a handle is not reused, and a
/// mistake cannot crash the process before it is reported.
#pragma once

#include <future>
#include <optional>
#include <type_traits>

#include "trace/kernel/program.hpp"
#include "trace/recorder.hpp"

namespace workbook::trace {

enum class Type { context, queue, memory, program, kernel, event, sampler, device };

struct Argument {
  bool set = false;
  cl_mem memory = nullptr;
  std::size_t local_bytes = 0;
  std::string value{};  ///< The bytes of a value or a sampler.
  const void* svm = nullptr;
};

struct Object {
  Type type = Type::context;
  std::size_t serial = 0;  ///< An older object has a lower one.
  void* handle = nullptr;  ///< Null once the driver has freed it.
  void* parent = nullptr;  ///< The object that this one keeps alive.
  cl_context context = nullptr;
  int references = 1;
  int kept = 0;      ///< References that are meant to stay.
  int borrowed = 0;  ///< References that the check holds while the answer runs.
  bool answers_own = false;
  bool answer_holds = false;  ///< The answer has created or retained it.
  std::string made_by{};      ///< The call that did so.
  os::Frames frames{};

  // A context, a program, or a queue with its one device.
  std::vector<cl_device_id> devices{};
  cl_command_queue_properties properties = 0;

  // A buffer or an image.
  cl_mem whole = nullptr;  ///< Itself, or the buffer of which it is a sub-buffer.
  std::size_t origin = 0;
  std::size_t bytes = 0;
  cl_mem_flags flags = 0;
  char* host_memory = nullptr;  ///< With CL_MEM_USE_HOST_PTR.
  bool host_memory_freed = false;
  std::string states{};          ///< Of a whole buffer's bytes, as LaunchMemory has them.
  std::size_t packet_bytes = 0;  ///< Above 0 only for a pipe.

  // A program or a kernel.
  std::string answer_file{};
  std::string kernel_name{};
  std::vector<Parameter> parameters{};
  std::vector<Argument> arguments{};
  std::vector<const void*> svm_pointers{};  ///< From clSetKernelExecInfo.

  // A program.
  std::string options{};
  std::string binary{};  ///< Empty if it was made from source.
  std::set<cl_device_id> built_for{};
  std::shared_future<std::shared_ptr<const TracedProgram>> rewriting{};
  std::shared_ptr<const TracedProgram> rewritten{};  ///< From its first traced launch on.
  std::shared_ptr<std::remove_pointer_t<cl_program>> rewritten_in_driver{};
  std::shared_ptr<std::remove_pointer_t<cl_mem>> scratch{};  ///< For its traced launches.

  // An event.
  std::size_t command = 0;
};

Object& add_object(void* handle, Type type, void* parent);
/// Refuses the call unless the handle is a live object of this type.
Object& use(void* handle, Type type);
/// Null for an unknown handle. The object may have been released.
Object* look_up(void* handle);
/// Refuses the call unless both belong to one context.
void require_same_context(const Object& a, const Object& b);

void retain(void* handle, Type type);
void release(void* handle, Type type);

/// The host is freeing these bytes, which a buffer may be using as its own.
void note_freed(const char* begin, const char* end);
/// Lets the driver free each context that nothing uses any more: on a GPU, one is large.
void release_dead_contexts();
void note_borrowed_references();
void report_leaks();

}  // namespace workbook::trace
