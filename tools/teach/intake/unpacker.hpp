/// \file
/// Takes the answer files out of one submission, however they are wrapped.
#pragma once

#include "teach/intake/submission.hpp"
#include "teach/intake/survey.hpp"
#include "teach/store.hpp"

namespace workbook {

class Unpacker {
 public:
  /// `wanted` are the names of the answer files that are graded. All three must outlive it.
  Unpacker(const Source& source, const std::set<std::string>& wanted, const Store& store)
      : source_(source), wanted_(wanted), store_(store) {}

  /// `path` is the entry's within the submission. Returns whether to look inside a folder. Past one
  /// of its limits, the submission keeps no file at all.
  bool take(const Entry& entry, const std::vector<std::string>& path);

  Submission submission;

 private:
  bool take_within(const Entry& entry, const std::vector<std::string>& path, int depth);
  void take_answer(const Entry& entry, const std::string& place);
  void open(const Entry& entry, const std::vector<std::string>& path, int depth);
  void spend(std::uint64_t bytes);
  void note_fault(std::string fault);
  void note_other(std::string other);

  const Source& source_;
  const std::set<std::string>& wanted_;
  const Store& store_;
  std::size_t entries_ = 0;
  std::uint64_t bytes_ = 0;
  bool refused_ = false;
};

}  // namespace workbook
