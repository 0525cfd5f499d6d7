#include "layer/log.hpp"

#include <fmt/format.h>

#include <chrono>

#include "layer/call_sites.hpp"
#include "os/linux/modules.hpp"

namespace workbook::layer {

// The names put the logs in the order in which their processes started to use OpenCL.
Log::Log(const fs::path& folder)
    : file_(folder / fmt::format("{}{:020}-{}", kLogPrefix,
                                 std::chrono::steady_clock::now().time_since_epoch().count(),
                                 os::process_id()),
            std::ios::binary) {}

void Log::add(LogRecord::Type type, const std::string& text, const std::string& key,
              const std::function<void(LogRecord&)>& complete) {
  const std::lock_guard lock(mutex_);
  const auto [entry, is_new] =
      lines_.try_emplace(static_cast<char>(type) + text + '\n' + key, Line{size_, 0});
  std::string bytes = fmt::format("{:0{}}", ++entry->second.count, kCountDigits);
  if (is_new) {
    LogRecord record{type, text};
    if (complete) complete(record);
    bytes += to_json(record) + '\n';
    size_ += std::ssize(bytes);
  }
  file_.seekp(entry->second.place).write(bytes.data(), std::ssize(bytes)).flush();
}

void Log::add_finding(LogRecord::Type type, const Finding& finding,
                      const os::Frames& other_frames) {
  std::string key = finding.rule + finding.field("object") + finding.field("code");
  key.append(reinterpret_cast<const char*>(finding.frames.data()),
             finding.frames.size() * sizeof(std::uint64_t));
  add(type, "", key, [&](LogRecord& record) {
    record.findings = {at_call(finding, {})};
    record.stack = places_of(finding.frames);
    record.other_stack = places_of(other_frames);
  });
}

}  // namespace workbook::layer
