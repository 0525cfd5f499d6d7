#include "layer/call_sites.hpp"

#include <map>
#include <mutex>

#include "os/linux/modules.hpp"
#include "text/text.hpp"

namespace workbook::layer {
namespace {

// No address has these bits. A frame below the program's own address wraps, and has all high bits.
constexpr std::uint64_t kScriptMark = std::uint64_t{1} << 62;

class ScriptLines {
 public:
  std::uint64_t frame_for(const std::string& file, int line) {
    const std::lock_guard lock(mutex_);
    const auto [entry, is_new] = numbers_.try_emplace({file, line}, places_.size());
    if (is_new) places_.push_back({.file = file, .line = line});
    return kScriptMark + entry->second;
  }

  std::optional<CodePlace> place_of(std::uint64_t frame) {
    const std::lock_guard lock(mutex_);
    if (frame - kScriptMark >= places_.size()) return std::nullopt;
    return places_[frame - kScriptMark];
  }

 private:
  std::mutex mutex_;
  std::map<std::pair<std::string, int>, std::size_t> numbers_;
  std::vector<CodePlace> places_;
};

ScriptLines script_lines;

template <typename Function>
Function* in_process(const char* name) {
  return reinterpret_cast<Function*>(os::find_symbol(nullptr, name));
}

// The functions of Python 3.9 and later, if the process has them.
struct Python {
  int (*is_initialised)() = in_process<int()>("Py_IsInitialized");
  void* (*thread_state)() = in_process<void*()>("PyGILState_GetThisThreadState");
  int (*lock)() = in_process<int()>("PyGILState_Ensure");
  void (*unlock)(int) = in_process<void(int)>("PyGILState_Release");
  void* (*current_frame)() = in_process<void*()>("PyEval_GetFrame");
  void* (*caller_of)(void*) = in_process<void*(void*)>("PyFrame_GetBack");
  void* (*code_of)(void*) = in_process<void*(void*)>("PyFrame_GetCode");
  int (*line_of)(void*) = in_process<int(void*)>("PyFrame_GetLineNumber");
  void* (*attribute)(void*,
                     const char*) = in_process<void*(void*, const char*)>("PyObject_GetAttrString");
  void* (*as_bytes)(void*) = in_process<void*(void*)>("PyUnicode_EncodeFSDefault");
  const char* (*characters)(void*) = in_process<const char*(void*)>("PyBytes_AsString");
  void (*retain)(void*) = in_process<void(void*)>("Py_IncRef");
  void (*release)(void*) = in_process<void(void*)>("Py_DecRef");

  [[nodiscard]] std::string file_of(void* frame) const {
    void* code = code_of(frame);
    void* name = attribute(code, "co_filename");
    void* bytes = name != nullptr ? as_bytes(name) : nullptr;
    std::string file = bytes != nullptr ? characters(bytes) : "";
    for (void* object : {bytes, name, code}) release(object);
    return file;
  }
};

bool is_library_script(const std::string& file) {
  return file.starts_with('<') || contains(file, "/site-packages/") ||
         contains(file, "/dist-packages/") || contains(file, "/lib/python3");
}

}  // namespace

os::Frames script_frames() {
  static const Python python;
  if (python.code_of == nullptr || python.is_initialised() == 0 || python.thread_state() == nullptr)
    return {};
  const int before = python.lock();
  os::Frames frames;
  void* frame = python.current_frame();
  python.retain(frame);
  while (frame != nullptr) {
    const std::string file = python.file_of(frame);
    if (!is_library_script(file)) frames = {script_lines.frame_for(file, python.line_of(frame))};
    void* caller = frames.empty() ? python.caller_of(frame) : nullptr;
    python.release(frame);
    frame = caller;
  }
  python.unlock(before);
  return frames;
}

CodeStack places_of(const os::Frames& frames) {
  CodeStack stack;
  for (const std::uint64_t frame : frames) {
    if (const std::optional<CodePlace> line = script_lines.place_of(frame)) {
      stack.push_back(*line);
    } else if (const auto place = os::module_address_of(frame);
               !place.is_own && !place.path.empty()) {
      stack.push_back({place.path, place.address});
    }
  }
  return stack;
}

}  // namespace workbook::layer
