/// \file
/// This process's log. Any thread may add to it, with or without the model's lock.
#pragma once

#include <fstream>
#include <functional>
#include <mutex>
#include <unordered_map>

#include "os/files.hpp"
#include "os/os.hpp"
#include "verdict/program_log.hpp"

namespace workbook::layer {

class Log {
 public:
  explicit Log(const fs::path& folder);

  /// Counts the record that has this type, text and `key`. The first time, `complete` fills in the rest.
  void add(LogRecord::Type type, const std::string& text = {}, const std::string& key = {},
           const std::function<void(LogRecord&)>& complete = {});
  /// A finding about host code, at its frames.
  void add_finding(LogRecord::Type type, const Finding& finding,
                   const os::Frames& other_frames = {});

 private:
  struct Line {
    std::streamoff place;
    std::uint64_t count;
  };

  std::recursive_mutex mutex_;
  std::ofstream file_;
  std::streamoff size_ = 0;
  std::unordered_map<std::string, Line> lines_;
};

}  // namespace workbook::layer
