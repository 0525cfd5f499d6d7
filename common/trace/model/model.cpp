#include "trace/model/model.hpp"

#include <utility>

namespace workbook::trace {

void Model::note_holder(Object& object) const {
  if (!in_answer || object.answer_holds) return;
  object.answer_holds = true;
  object.made_by = call.name;
  object.frames = call.frames;
}

// The driver has freed a buffer that the model's commands and maps may still name.
void Model::note_reuse(const void* handle) {
  for (CommandNode* command : commands.unseen()) {
    for (cl_mem& buffer : command->buffers) buffer = buffer == handle ? nullptr : buffer;
    for (Touch& touch : command->touches) {
      if (touch.buffer == handle) touch = {};
    }
  }
  std::erase_if(memory.mappings, [&](const auto& mapping) { return mapping->buffer == handle; });
}

Object& Model::create(Object object) {
  if (const Object* old = objects.look_up(object.handle); old != nullptr && old->whole != nullptr)
    note_reuse(object.handle);
  Object& added = objects.add(std::move(object));
  added.answers_own = in_answer;
  note_holder(added);
  after(&Observer::on_create, added);
  return added;
}

Object& Model::use(const void* handle, ObjectType type) {
  Object& object = objects.get(handle, type);
  before(&Observer::on_use, object);
  return object;
}

void Model::retain(const void* handle, ObjectType type) {
  Object& object = use(handle, type);
  ++object.references;
  note_holder(object);
  if (!in_answer) return;
  if (!object.retained_by.empty() && object.retained_at.size() < call.frames.size()) return;
  object.retained_by = call.name;
  object.retained_at = call.frames;
}

bool Model::release(const void* handle, ObjectType type) {
  Object& object = objects.get(handle, type);
  before(&Observer::on_release, object);
  if (!object.may_release(in_answer)) return false;
  --object.references;
  object.released_at = call.frames;
  return true;
}

Allocation& Model::use_svm(const void* pointer, std::size_t bytes) {
  before(&Observer::on_svm_access, pointer, bytes);
  Allocation* allocation = memory.allocation_at(pointer);
  if (allocation == nullptr) return_error(CL_INVALID_VALUE);
  return *allocation;
}

void Model::use_host(const void* start, std::size_t bytes) {
  before(&Observer::on_host_access, start, bytes);
}

void Model::free_host(const char* begin, const char* end, TransferEnd why) {
  objects.note_freed(begin, end);
  for (const std::size_t id : std::vector(memory.transfers)) {
    if (commands.at(id).details.host.overlaps(begin, end)) end_transfer(id, why);
  }
  before(&Observer::on_host_free, begin, end);
}

CommandNode& Model::command_of(cl_event event) {
  return commands.at(use(event, ObjectType::event).command);
}

void Model::start(CommandNode& command) {
  commands.inherit(command);
  command.started = true;
  if (command.error != CL_SUCCESS) return;
  const HostRegion& host = command.details.host;
  for (const std::size_t id : host.spans.empty() ? std::vector<std::size_t>{} : memory.transfers) {
    const HostRegion& other = commands.at(id).details.host;
    if ((host.is_destination || other.is_destination) && other.overlaps(host))
      end_transfer(id, command.past.contains(id) ? TransferEnd::passed_on : TransferEnd::shared);
  }
  before(&Observer::on_start, command);
}

void Model::run(CommandNode& command) {
  command.ran = true;
  // The driver never hears of a failed user event, so it never ends what depends on one.
  command.done_in_driver = command.error != CL_SUCCESS;
  if (command.error != CL_SUCCESS) return;
  before(&Observer::on_execute, command);
  if (!command.details.host.spans.empty()) memory.transfers.push_back(command.id);
  for (Allocation* allocation : command.details.allocations)
    allocation->users.push_back(command.id);
  after(&Observer::on_ran, command);
}

void Model::note_waited_for(const Command& last) {
  commands.finished().add(last.past);
  commands.finished().add(last.id);
  if (!threads.several() || !in_answer) return;
  threads.waited_for().add(last.behind);
  threads.waited_for().add(last.id);
}

const Past& Model::behind_caller() {
  return threads.several() && in_answer ? threads.waited_for() : commands.finished();
}

void Model::see_status(const Command& last) {
  for (CommandNode* command : commands.unseen()) {
    if (command->id != last.id && !last.past.contains(command->id)) continue;
    if (commands.finished().contains(command->id)) continue;
    command->polled_at = call.frames;
    call.saw.push_back(command->id);
    after(&Observer::on_polled, *command);
  }
  note_waited_for(last);
}

void Model::see(const Command& last) {
  note_waited_for(last);
  for (CommandNode* command : commands.unseen()) {
    if (command->id != last.id && !last.past.contains(command->id)) continue;
    commands.host().add(command->id);
    command->done_in_driver = true;
    call.saw.push_back(command->id);
    end_transfer(command->id, TransferEnd::seen);
    if (command->error == CL_SUCCESS) after(&Observer::on_seen, *command);
  }
}

void Model::end_transfer(std::size_t command, TransferEnd why) {
  if (std::erase(memory.transfers, command) == 0) return;
  before(&Observer::on_transfer_ending, commands.at(command));
  if (why == TransferEnd::seen || why == TransferEnd::passed_on)
    before(&Observer::on_delivery, commands.at(command));
  after(&Observer::on_transfer_end, commands.at(command), why);
}

void Model::begin_answer() {
  recording = {};
  first_of_answer_ = commands.size();
  threads.begin_answer(commands.finished());
  before(&Observer::on_answer_begin);
  for (Object& object : objects.all()) object.borrowed = object.answers_own ? 0 : object.references;
  in_answer = true;
}

Recording Model::end_answer(bool may_return_early) {
  while (!may_return_early && !memory.transfers.empty())
    end_transfer(memory.transfers.front(), TransferEnd::out_of_scope);
  for (std::size_t id = first_of_answer_; id < commands.size(); ++id)
    recording.commands.push_back(commands.at(id));
  before(&Observer::on_idle);
  in_answer = false;
  name_command = nullptr;
  return std::exchange(recording, {});
}

void Model::end_check() {
  before(&Observer::on_check_end);
  for (Object& object : objects.all()) {
    object.retained_by.clear();
    if (std::exchange(object.answer_holds, false) && object.references > object.kept)
      object.kept = object.references;
  }
  commands.abandon();
  memory = {};
}

Unlocked::Unlocked(Model& model)
    : model_(model),
      call_(std::exchange(model.call, {})),
      seen_(model.waiting_calls.insert(model.waiting_calls.end(), model.commands.host())) {
  model_.mutex.unlock();
}

Unlocked::~Unlocked() {
  model_.mutex.lock();
  model_.waiting_calls.erase(seen_);
  model_.call = std::move(call_);
}

LayerStack::~LayerStack() {
  model_.layers.clear();
  model_.rules.clear();
}

void LayerStack::adopt(Layer* layer) {
  layers_.emplace_back(layer);
  model_.layers.push_back(layer);
  top_ = layer;
}

}  // namespace workbook::trace
