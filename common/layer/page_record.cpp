// Writes down the first calls, commands and launches for `sanitize --show`, as the lines of a case
// record. Every queue keeps times for this.
#include "check/case_record_json.hpp"
#include "layer/call_sites.hpp"
#include "layer/parts.hpp"
#include "ocl/errors.hpp"

namespace workbook::layer {
namespace {

using check::case_record::Json;
using check::case_record::kMostCalls;
using check::case_record::kMostCommands;

void add_entry(Log& log, const std::string& key, const Json& value, const os::Frames& frames = {}) {
  log.add(LogRecord::Type::page_entry,
          key + ' ' + value.dump(-1, ' ', false, Json::error_handler_t::replace), "",
          [&](LogRecord& record) { record.stack = places_of(frames); });
}

class PageRecord : public Part {
 public:
  using Part::Part;

  cl_command_queue clCreateCommandQueue(cl_context context, cl_device_id device,
                                        cl_command_queue_properties bits) override {
    return next_.clCreateCommandQueue(context, device, bits | CL_QUEUE_PROFILING_ENABLE);
  }

  cl_command_queue clCreateCommandQueueWithProperties(
      cl_context context, cl_device_id device, const cl_queue_properties* properties) override {
    std::vector<cl_queue_properties> list = {
        CL_QUEUE_PROPERTIES, trace::queue_bits_in(properties) | CL_QUEUE_PROFILING_ENABLE};
    for (; properties != nullptr && *properties != 0; properties += 2) {
      if (*properties != CL_QUEUE_PROPERTIES) list.insert(list.end(), properties, properties + 2);
    }
    list.push_back(0);
    return next_.clCreateCommandQueueWithProperties(context, device, list.data());
  }

  void on_answer_call_end(const trace::ApiCall& call, const trace::CallError* /*error*/) override {
    if (!call.name.starts_with("clGet") && calls_ < kMostCalls) {
      add_entry(shared_.log, "calls",
                {{"number", calls_++},
                 {"name", call.name},
                 {"error", call.code == CL_SUCCESS ? "" : ocl::error_name(call.code)},
                 {"commands", {call.commands.begin, call.commands.end}},
                 {"saw", call.saw}},
                call.frames);
    }
    for (std::size_t id = call.commands.begin; id < std::min(call.commands.end, kMostCommands);
         ++id)
      add_command(model_.commands.at(id));
  }

  void on_seen(trace::CommandNode& command) override {
    if (command.id >= kMostCommands) return;
    const auto time = [&](cl_profiling_info moment) {
      return trace::ask<cl_ulong>(shared_.loader, &Api::clGetEventProfilingInfo, command.event,
                                  moment);
    };
    trace::status_of([&] {
      add_entry(
          shared_.log, "times",
          {{"id", command.id},
           {"nanoseconds", time(CL_PROFILING_COMMAND_END) - time(CL_PROFILING_COMMAND_START)}});
    });
  }

 private:
  void add_command(const trace::Command& command) const {
    add_entry(shared_.log, "commands", check::case_record::command_json(command, 0, kMostCommands),
              command.frames);
    for (const std::size_t other : command.unordered)
      add_entry(shared_.log, "missing", {other, command.id});
  }

  std::size_t calls_ = 0;
};

}  // namespace

void add_to_page(Log& log, trace::Command launch,
                 const std::shared_ptr<const trace::Trace>& trace) {
  if (trace->is_whole) launch.trace = trace;
  Json json = check::case_record::launch_json(launch, {});
  if (!trace->is_whole) json["traffic"] = check::case_record::traffic_json(*trace);
  add_entry(log, "launches", json);
}

void add_page_record(trace::LayerStack& stack, Shared& shared) {
  stack.push<PageRecord>(shared);
}

}  // namespace workbook::layer
