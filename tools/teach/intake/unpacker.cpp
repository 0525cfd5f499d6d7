#include "teach/intake/unpacker.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>

#include "course/answers.hpp"
#include "engine/process.hpp"
#include "text/text.hpp"

namespace workbook {
namespace {

// docs/grading.md states these.
constexpr std::size_t kMostEntries = 100'000;
constexpr std::size_t kMostAnswerFiles = 500;
constexpr std::uint64_t kMostUnpacked = 2ULL << 30;
constexpr std::uint64_t kLargestArchive = 512 << 20;
constexpr int kDeepestArchive = 3;

constexpr std::size_t kMostNoted = 5;
constexpr std::size_t kLongestPlace = 300;

// Not a std::runtime_error, so that it passes through the handlers of the archives around it.
struct PastALimit {
  std::string what;
};

std::string place_of(const std::vector<std::string>& path) {
  return shorten(join(path, "/"), kLongestPlace);
}

bool looks_like_code(const std::string& name) {
  const fs::path extension = to_path(name).extension();
  return std::set<fs::path>{".cl", ".cpp", ".c", ".cc", ".cxx", ".ocl"}.contains(extension);
}

}  // namespace

bool Unpacker::take(const Entry& entry, const std::vector<std::string>& path) {
  try {
    return !refused_ && (path.empty() || take_within(entry, path, 0));
  } catch (const PastALimit& limit) {
    refused_ = true;
    submission.files.clear();
    submission.faults = {"it was not read, since " + limit.what};
    return false;
  }
}

bool Unpacker::take_within(const Entry& entry, const std::vector<std::string>& path, int depth) {
  if (++entries_ > kMostEntries)
    throw PastALimit{fmt::format("it has more than {} entries", kMostEntries)};
  if (depth > 0) spend(entry.size);
  const std::string name = original_name(path.back());
  const bool is_answer = wanted_.contains(name);
  const auto passed_over = std::find_if(path.begin(), path.end(), is_passed_over);
  if (passed_over != path.end()) {
    if (is_answer && *passed_over == "..")
      note_fault(place_of(path) + " lies outside its folder, and was not read");
    if (is_answer && !is_litter(*passed_over) && *passed_over != "..")
      note_other(place_of(path) + " (a folder named solutions is never credited)");
    return !is_litter(*passed_over);
  }
  if (entry.type == Entry::Type::folder) return true;
  try {
    if (entry.type == Entry::Type::link) {
      const bool may_hold_answers = is_answer || is_archive(path.back()) || !contains(name, ".");
      if (may_hold_answers)
        note_fault(place_of(path) + " is a link or cannot be opened, and was not read");
    } else if (is_answer) {
      take_answer(entry, join(path, "/"));
    } else if (is_archive(path.back())) {
      open(entry, path, depth);
    } else if (!source_.answer_names.contains(name) &&
               (looks_like_code(name) || path.size() == 1)) {
      note_other(place_of(path));
    }
  } catch (const std::runtime_error& error) {
    note_fault(fmt::format("{} cannot be read: {}", place_of(path), error.what()));
  }
  return false;
}

void Unpacker::take_answer(const Entry& entry, const std::string& place) {
  if (submission.files.size() >= kMostAnswerFiles)
    throw PastALimit{fmt::format("it has more than {} answer files", kMostAnswerFiles)};
  std::string bytes;  // One too many is enough for the finder to refuse it.
  entry.read([&](std::string_view piece) {
    bytes += piece.substr(0, kLargestAnswer + 1 - bytes.size());
    return bytes.size() <= kLargestAnswer;
  });
  submission.files.push_back({place, store_.keep_file(bytes)});
}

void Unpacker::open(const Entry& entry, const std::vector<std::string>& path, int depth) {
  if (depth >= kDeepestArchive)
    throw PastALimit{fmt::format("its archives are nested more than {} deep", kDeepestArchive)};
  const auto limit_size = [&](std::uint64_t size) {
    if (size > kLargestArchive)
      throw PastALimit{
          fmt::format("{} is larger than {} MiB", place_of(path), kLargestArchive >> 20)};
  };
  limit_size(entry.size);
  const ScratchFolder scratch;
  const fs::path file = entry.on_disk.empty() ? scratch.path() / "archive" : entry.on_disk;
  if (entry.on_disk.empty()) {
    std::ofstream copy(file, std::ios::binary);
    std::uint64_t size = 0;
    entry.read([&](std::string_view piece) {
      limit_size(size += piece.size());
      if (size > entry.size) spend(piece.size());
      return static_cast<bool>(copy << piece);
    });
    if (!copy.flush()) throw std::runtime_error("there is no room for it in the temporary folder");
  }
  visit_entries(file, source_.charset, [&](const Entry& inner) {
    std::vector<std::string> inner_path = path;
    inner_path.insert(inner_path.end(), inner.path.begin(), inner.path.end());
    return take_within(inner, inner_path, depth + 1);
  });
}

void Unpacker::spend(std::uint64_t bytes) {
  bytes_ += std::min(bytes, kMostUnpacked + 1);
  if (bytes_ > kMostUnpacked)
    throw PastALimit{fmt::format("its archives hold more than {} GiB", kMostUnpacked >> 30)};
}

void Unpacker::note_fault(std::string fault) {
  if (submission.faults.size() < kMostNoted) submission.faults.push_back(std::move(fault));
}

void Unpacker::note_other(std::string other) {
  if (submission.others.size() < kMostNoted) submission.others.push_back(std::move(other));
}

}  // namespace workbook
