// What a program gets by linking the recorder: OpenCL's functions, `operator new` and `delete`.
#include <cstdlib>
#include <new>
#include <utility>

#include "trace/intercept/pipeline.hpp"
#include "trace/model/heap.hpp"

namespace workbook::trace {
namespace {

// One call of the program, from its start to its entry in the recording.
class CallInProgress {
 public:
  CallInProgress(Model& model, const char* function)
      : model_(model),
        lock_(model.mutex),
        by_answer_(model.in_answer || CallbackScope::active()),
        outer_(
            std::exchange(model.call, {.name = function, .in_callback = CallbackScope::active()})) {
    if (by_answer_) model.call.frames = os::call_stack();
    if (by_answer_ && !model.call.in_callback) model.call.on_own_thread = model.threads.note_call();
  }
  CallInProgress(const CallInProgress&) = delete;
  CallInProgress& operator=(const CallInProgress&) = delete;
  ~CallInProgress() { model_.call = std::move(outer_); }

  void begin() {
    if (by_answer_) model_.before(&Observer::on_answer_call, model_.call);
  }

  cl_int end(const CallError* error) {
    ApiCall& call = model_.call;
    call.code = error != nullptr ? error->code : CL_SUCCESS;
    if (call.commands.end == 0) call.commands = {model_.commands.size(), model_.commands.size()};
    if (!by_answer_) return call.code;
    model_.after(&Observer::on_answer_call_end, call, error);
    return model_.recording.calls.emplace_back(std::move(call)).code;
  }

 private:
  Model& model_;
  std::lock_guard<std::recursive_mutex> lock_;
  bool by_answer_;
  ApiCall outer_;  // A callback makes calls in the middle of another.
};

// From its first call on, the heap of a thread that the answer has started is watched too.
void adopt_thread(const Model& model) {
  thread_local bool has_called = false;
  if (!std::exchange(has_called, true) && model.in_answer && !CallbackScope::active())
    RunningScope::set(Running::answer);
}

void end_host_memory(const void* memory, std::size_t size, TransferEnd why) {
  if (in_native_function()) return;
  const RunningScope scope(Running::other);
  Model& model = active_recorder().model();
  const std::lock_guard lock(model.mutex);
  model.free_host(static_cast<const char*>(memory), static_cast<const char*>(memory) + size, why);
}

cl_int serve(const char* function, void (*run)(Api&, const void*), const void* body) {
  if (note_call_from_native_function(function)) return CL_INVALID_OPERATION;
  Recorder& recorder = active_recorder();
  adopt_thread(recorder.model());
  const RunningScope scope(Running::other);
  CallInProgress call(recorder.model(), function);
  try {
    call.begin();
    run(recorder.pipeline().stack.top(), body);
  } catch (const CallError& error) {
    return call.end(&error);
  }
  return call.end(nullptr);
}

// A std::function for each of OpenCL's functions would take seconds to compile.
template <typename Body>
cl_int serve(const char* function, const Body& body) {
  return serve(
      function, [](Api& api, const void* erased) { (*static_cast<const Body*>(erased))(api); },
      &body);
}

}  // namespace
}  // namespace workbook::trace

using workbook::trace::Api;

// NOLINTBEGIN(bugprone-macro-parentheses)
#define WORKBOOK_CALL(name, parameters, arguments)                               \
  extern "C" cl_int CL_API_CALL name parameters {                                \
    return workbook::trace::serve(#name, [&](Api& api) { api.name arguments; }); \
  }
#define WORKBOOK_CREATE(Result, name, parameters, arguments)                           \
  extern "C" Result CL_API_CALL name(WORKBOOK_LIST parameters, cl_int* status_out) {   \
    Result result = nullptr;                                                           \
    const cl_int status =                                                              \
        workbook::trace::serve(#name, [&](Api& api) { result = api.name arguments; }); \
    if (status_out != nullptr) *status_out = status;                                   \
    return result;                                                                     \
  }
#define WORKBOOK_POINTER(name, parameters, arguments)                              \
  extern "C" void* CL_API_CALL name parameters {                                   \
    void* result = nullptr;                                                        \
    workbook::trace::serve(#name, [&](Api& api) { result = api.name arguments; }); \
    return result;                                                                 \
  }
#define WORKBOOK_VOID(name, parameters, arguments)                        \
  extern "C" void CL_API_CALL name parameters {                           \
    workbook::trace::serve(#name, [&](Api& api) { api.name arguments; }); \
  }
// NOLINTEND(bugprone-macro-parentheses)
#include "trace/model/functions.inc"

void workbook_variable_ends(const void* start, std::size_t bytes) {
  workbook::trace::end_host_memory(start, bytes, workbook::trace::TransferEnd::block_ended);
}

void* operator new(std::size_t size) {
  const std::size_t with_gap = size + workbook::trace::kHeapGap;
  void* memory = with_gap > size ? std::malloc(with_gap) : nullptr;
  if (memory == nullptr) throw std::bad_alloc();
  workbook::trace::note_heap_allocation(memory, size);
  return memory;
}

void operator delete(void* memory) noexcept {
  using namespace workbook::trace;
  const FreedBlock freed = note_heap_free(memory);
  if (freed.answers_bytes > 0) end_host_memory(memory, freed.answers_bytes, TransferEnd::freed);
  std::free(freed.to_free);
}

void operator delete(void* memory, std::size_t /*size*/) noexcept {
  operator delete(memory);
}
