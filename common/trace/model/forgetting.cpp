#include "trace/model/forgetting.hpp"

#include <algorithm>
#include <unordered_set>

namespace workbook::trace {
namespace {

bool all_have_seen(Model& model, const Command& command) {
  return model.commands.seen(command) &&
         std::all_of(model.waiting_calls.begin(), model.waiting_calls.end(),
                     [&](const Past& seen) { return seen.contains(command.id); });
}

std::unordered_set<const Object*> needed_objects(Model& model, std::size_t recent) {
  Objects& objects = model.objects;
  std::unordered_set<const Object*> needed;
  const auto keep = [&](const Object* object) {
    while (object != nullptr && needed.insert(object).second) object = object->parent;
  };
  for (const Object& object : objects.all()) {
    if (object.references > 0 || object.serial + recent > objects.latest_serial() ||
        object.type == ObjectType::device)
      keep(&object);
    if (object.type != ObjectType::event) continue;
    const CommandNode& command = model.commands.at(object.command);
    if (all_have_seen(model, command) && command.callbacks_due == 0) continue;
    keep(&object);
    for (cl_mem buffer : command.buffers) keep(objects.look_up(buffer));
    if (command.details.kernel) keep(command.details.kernel->parent);
  }
  for (const auto& mapping : model.memory.mappings) keep(objects.look_up(mapping->buffer));
  return needed;
}

}  // namespace

void forget_old(Model& model, std::size_t recent) {
  std::erase_if(model.memory.mappings, [](const auto& mapping) { return mapping->ended; });
  const std::unordered_set<const Object*> needed = needed_objects(model, recent);
  model.objects.forget_if([&](const Object& object) {
    if (needed.contains(&object)) return false;
    model.before(&Observer::on_forget, object);
    if (object.type == ObjectType::event) model.commands.forget(object.command);
    return true;
  });
}

}  // namespace workbook::trace
