/// \file
/// All that the recorder knows of a program's use of OpenCL. It judges nothing and fakes nothing.
#pragma once

#include <atomic>
#include <functional>
#include <mutex>

#include "trace/model/observer.hpp"
#include "trace/model/threads.hpp"

namespace workbook::trace {

struct Model {
  /// Guards the model and all its observers, since callbacks run on other threads.
  std::recursive_mutex mutex;
  /// Whether the code that is running is the answer's, not the check's.
  std::atomic<bool> in_answer = false;
  /// The call that is being served. Its `frames` are empty if the check made it.
  ApiCall call;
  Objects objects;
  CommandGraph commands;
  HostMemory memory;
  HostThreads threads;
  Recording recording;
  /// If set, it gives each of the answer's commands its name.
  std::function<std::string(const Command&)> name_command;

  /// For each call that has let go of the mutex, what the host had seen by then.
  std::list<Past> waiting_calls;

  std::vector<Observer*> rules;
  std::vector<Observer*> layers;  ///< From the driver up.

  template <typename Event, typename... Arguments>
  void before(Event event, Arguments&&... arguments) {
    for (Observer* rule : rules) (rule->*event)(arguments...);
    for (std::size_t i = layers.size(); i > 0; --i) (layers[i - 1]->*event)(arguments...);
  }

  template <typename Event, typename... Arguments>
  void after(Event event, Arguments&&... arguments) {
    for (Observer* layer : layers) (layer->*event)(arguments...);
    for (Observer* rule : rules) (rule->*event)(arguments...);
  }

  Object& create(Object object);
  /// The call fails unless the handle is of this type.
  Object& use(const void* handle, ObjectType type);
  void retain(const void* handle, ObjectType type);
  /// False if there was no reference to give up.
  bool release(const void* handle, ObjectType type);
  /// The allocation that has these bytes. The call fails if there is none.
  Allocation& use_svm(const void* pointer, std::size_t bytes);
  void use_host(const void* start, std::size_t bytes);
  void free_host(const char* begin, const char* end, TransferEnd why);

  /// The command behind an event. The call fails if it is none.
  CommandNode& command_of(cl_event event);
  void start(CommandNode& command);
  void run(CommandNode& command);
  /// The host learns that the command has finished, and so has its past.
  void see(const Command& last);
  /// The same, but from a status alone. That is no synchronisation point.
  void see_status(const Command& last);
  /// What the caller has waited for or polled, so that no later command of its can overlap with it.
  const Past& behind_caller();
  void end_transfer(std::size_t command, TransferEnd why);

  void begin_answer();
  /// With `may_return_early`, transfers may still be using host memory.
  Recording end_answer(bool may_return_early);
  /// Only the objects are still of use afterwards.
  void end_check();

 private:
  void note_holder(Object& object) const;
  void note_reuse(const void* handle);
  void note_waited_for(const Command& last);

  std::size_t first_of_answer_ = 0;
};

/// Lets other threads make calls while this one waits. No command may be in the middle of being
/// issued. The commands that the host has yet to see, and their objects, stay in the model meanwhile.
class Unlocked {
 public:
  explicit Unlocked(Model& model);
  ~Unlocked();
  Unlocked(const Unlocked&) = delete;
  Unlocked& operator=(const Unlocked&) = delete;

 private:
  Model& model_;
  ApiCall call_;
  std::list<Past>::iterator seen_;
};

/// A link in the chain between the program and the driver. It overrides the OpenCL calls and the
/// events that concern it. All other calls pass through.
class Layer : public ForwardingApi, public Observer {
 public:
  Layer(Api& next, Model& model) : ForwardingApi(next), model_(model) {}

 protected:
  Model& model_;
};

/// The layers above one driver.
class LayerStack {
 public:
  LayerStack(Api& driver, Model& model) : top_(&driver), model_(model) {}
  LayerStack(const LayerStack&) = delete;
  LayerStack& operator=(const LayerStack&) = delete;
  ~LayerStack();

  Api& top() { return *top_; }

  /// Puts `NewLayer(top(), model, arguments...)` on top.
  template <typename NewLayer, typename... Arguments>
  void push(Arguments&... arguments) {
    adopt(new NewLayer(*top_, model_, arguments...));
  }

 private:
  void adopt(Layer* layer);

  Api* top_;
  Model& model_;
  std::vector<std::unique_ptr<Layer>> layers_;
};

}  // namespace workbook::trace
