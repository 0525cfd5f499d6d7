/// \file
/// Takes the answer files out of one submission, however they are wrapped.
#pragma once

#include "teach/download/layout.hpp"
#include "teach/download/submission.hpp"
#include "teach/store/store.hpp"

namespace workbook {

/// Nothing can be graded, and the fault is no one student's. It is not a std::runtime_error, so that
/// it passes the handlers that note a submission's faults.
class CannotUnpack : public std::exception {
 public:
  explicit CannotUnpack(std::string cause) : cause_(std::move(cause)) {}
  [[nodiscard]] const char* what() const noexcept override { return cause_.c_str(); }

 private:
  std::string cause_;
};

class Unpacker {
 public:
  /// `wanted` are the names of the answer files that are graded. `room` is how many more bytes the
  /// whole download may put into the store. All four must outlive it.
  Unpacker(const Source& source, const std::set<std::string>& wanted, const Store& store,
           std::uint64_t& room)
      : source_(source), wanted_(wanted), store_(store), room_(room) {}

  /// `path` is the entry's within the submission. Returns whether to look inside a folder. Past one
  /// of its limits, the submission keeps no file at all.
  bool take(const Entry& entry, const std::vector<std::string>& path);

  Submission submission;

 private:
  bool take_within(const Entry& entry, const std::vector<std::string>& path, int depth);
  void take_other(const Entry& entry, const std::vector<std::string>& path);
  HandedFile keep(const Entry& entry, const std::vector<std::string>& path, std::string answer);
  void open(const Entry& entry, const std::vector<std::string>& path, int depth);
  void spend(std::uint64_t bytes);

  const Source& source_;
  const std::set<std::string>& wanted_;
  const Store& store_;
  std::uint64_t& room_;
  std::set<std::string> kept_;  // By their hashes.
  std::uint64_t kept_bytes_ = 0;
  std::size_t entries_ = 0;
  std::uint64_t bytes_ = 0;
  bool refused_ = false;
};

}  // namespace workbook
