// The arguments of a native kernel do not agree with its buffers, or point to memory that dies.
#include <algorithm>
#include <cstdint>
#include <cstring>

#include "trace/rules/rule.hpp"

namespace workbook::trace {
namespace {

class NativeArguments : public HostRule {
 public:
  using HostRule::HostRule;

  void before_clEnqueueNativeKernel(cl_command_queue /*queue*/, void(CL_CALLBACK* function)(void*),
                                    void* arguments, size_t bytes, cl_uint count,
                                    const cl_mem* buffers, const void** places, cl_uint /*waits*/,
                                    const cl_event* /*wait_list*/, cl_event* /*event*/) override {
    if (function == nullptr) return_error(CL_INVALID_VALUE, "native-function-null");
    if ((arguments == nullptr) != (bytes == 0) || (arguments == nullptr && count > 0))
      return_error(CL_INVALID_VALUE, "native-arguments-missing");
    if ((count == 0) != (buffers == nullptr) || (count == 0) != (places == nullptr))
      return_error(CL_INVALID_VALUE, "native-lists-differ");
    model_.use_host(places, count * sizeof(void*));
    model_.use_host(arguments, bytes);
    const std::string_view block(static_cast<const char*>(arguments), bytes);
    for (cl_uint i = 0; i < count; ++i) require_handle_at(block, places[i], buffers[i], i);
    for (const void* word : words_in(block)) {
      const Object* object = model_.objects.look_up(word);
      if (object != nullptr && object->type == ObjectType::memory && object->references > 0 &&
          std::count(buffers, buffers + count, word) == 0)
        reject(CL_INVALID_VALUE, "native-buffer-not-listed");
    }
  }

  void on_host_free(const char* begin, const char* end) override {
    const auto dying = [&](const void* word) {
      return !std::less<const void*>{}(word, begin) && std::less<const void*>{}(word, end);
    };
    for (const std::size_t id : held_back_) {
      const CommandNode& command = model_.commands.at(id);
      const std::vector<const void*> words = words_in(command.details.native_arguments);
      if (!command.ran && std::any_of(words.begin(), words.end(), dying))
        report_at(command.frames, "native-dangling-pointer");
    }
  }

  void on_answer_call_end(const ApiCall& call, const CallError* /*error*/) override {
    for (std::size_t id = call.commands.begin; id < call.commands.end; ++id) {
      const Command& command = model_.commands.at(id);
      if (command.type == CL_COMMAND_NATIVE_KERNEL && !command.ran) held_back_.push_back(id);
    }
  }

 private:
  static const void* word_at(std::string_view block, std::size_t offset) {
    const void* word = nullptr;
    std::memcpy(&word, &block[offset], sizeof word);
    return word;
  }

  // All that could be a pointer or a handle.
  static std::vector<const void*> words_in(std::string_view block) {
    std::vector<const void*> words;
    for (std::size_t at = 0; at + sizeof(void*) <= block.size(); at += sizeof(void*))
      words.push_back(word_at(block, at));
    return words;
  }

  void require_handle_at(std::string_view block, const void* place, cl_mem buffer,
                         cl_uint index) const {
    const std::size_t offset =
        reinterpret_cast<std::uintptr_t>(place) - reinterpret_cast<std::uintptr_t>(block.data());
    if (offset > block.size() || block.size() - offset < sizeof(cl_mem))
      reject(CL_INVALID_VALUE, "native-place-outside", {{"index", index}, {"bytes", block.size()}});
    if (word_at(block, offset) != buffer)
      reject(CL_INVALID_VALUE, "native-place-mismatch", {{"index", index}});
  }

  std::vector<std::size_t> held_back_;
};

}  // namespace

HostRule* new_native_arguments_rule(const RuleContext& context) {
  return new NativeArguments(context);
}

}  // namespace workbook::trace
