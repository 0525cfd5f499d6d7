#include "teach/download/unpacker.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>

#include "course/answers.hpp"
#include "engine/process.hpp"
#include "teach/download/near_name.hpp"
#include "teach/text/unicode.hpp"
#include "text/text.hpp"

namespace workbook {
namespace {

// docs/instructor/grading.md states these.
constexpr std::size_t kMostEntries = 100'000;
constexpr std::size_t kMostAnswerFiles = 500;
constexpr std::uint64_t kMostAnswerBytes = 4 << 20;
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
  return clean_text(shorten(join(path, "/"), kLongestPlace));
}

void note_among(std::vector<std::string>& notes, std::string note) {
  if (notes.size() < kMostNoted) notes.push_back(std::move(note));
}

}  // namespace

bool Unpacker::take(const Entry& entry, const std::vector<std::string>& path) {
  try {
    return !refused_ && (path.empty() || take_within(entry, path, 0));
  } catch (const PastALimit& limit) {
    refused_ = true;
    submission.files.clear();
    submission.renamed.clear();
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
      note_among(submission.faults, place_of(path) + " lies outside its folder, and was not read");
    if (is_answer && !is_system_file(*passed_over) && *passed_over != "..")
      note_among(submission.others,
                 place_of(path) + " (a folder named solutions is never credited)");
    return !is_system_file(*passed_over);
  }
  if (entry.type == Entry::Type::folder) return true;
  try {
    if (entry.type == Entry::Type::link) {
      const bool may_hold_answers = is_answer || is_archive(path.back()) || !contains(name, ".");
      if (may_hold_answers)
        note_among(submission.faults,
                   place_of(path) + " is a link or cannot be opened, and was not read");
    } else if (is_answer) {
      submission.files.push_back(keep(entry, path, name));
    } else if (is_archive(path.back())) {
      open(entry, path, depth);
    } else {
      take_other(entry, path);
    }
  } catch (const std::runtime_error& error) {
    note_among(submission.faults,
               fmt::format("{} cannot be read: {}", place_of(path), error.what()));
  }
  return false;
}

void Unpacker::take_other(const Entry& entry, const std::vector<std::string>& path) {
  const std::string name = clean_text(path.back());
  const bool of_another_exercise = source_.answer_names.contains(original_name(name)) ||
                                   source_.given_names.contains(original_name(name));
  const bool is_code = !of_another_exercise && is_own_code(path);
  const std::string near = is_code ? nearest_answer(name, source_.answer_names) : "";
  if (wanted_.contains(near) || source_.named_files.contains(name))
    submission.renamed.push_back(keep(entry, path, near));
  if (of_another_exercise || !near.empty()) return;
  // Text is seldom code, unless its name says so.
  const std::string as_text = name.substr(0, name.find('.'));
  const bool named_like_one = !nearest_answer(as_text + ".cl", wanted_).empty() ||
                              !nearest_answer(as_text + ".cpp", wanted_).empty();
  if (is_code && (named_like_one || !lower_case(name).ends_with(".txt"))) {
    note_among(submission.other_code, place_of(path));
  } else if (path.size() == 1) {
    note_among(submission.others, place_of(path));
  }
}

HandedFile Unpacker::keep(const Entry& entry, const std::vector<std::string>& path,
                          std::string answer) {
  if (submission.files.size() + submission.renamed.size() >= kMostAnswerFiles)
    throw PastALimit{fmt::format("it has more than {} answer files", kMostAnswerFiles)};
  std::string bytes;  // One too many is enough for the finder to refuse it.
  entry.read([&](std::string_view piece) {
    bytes += piece.substr(0, kLargestAnswer + 1 - bytes.size());
    return bytes.size() <= kLargestAnswer;
  });
  HandedFile file{clean_text(join(path, "/")), sha256(bytes), std::move(answer)};
  if (!kept_.insert(file.hash).second) return file;
  if ((kept_bytes_ += bytes.size()) > kMostAnswerBytes)
    throw PastALimit{fmt::format("its answer files have more than {} MiB", kMostAnswerBytes >> 20)};
  if (bytes.size() > room_)
    throw CannotUnpack(fmt::format(
        "the answers in {} are far larger than such an archive should hold. If that is right, "
        "unpack it and grade the folder.",
        to_text(source_.path)));
  room_ -= bytes.size();
  try {
    std::ignore = store_.keep_file(bytes);
  } catch (const std::runtime_error& error) {
    throw CannotUnpack(error.what());
  }
  return file;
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
    if (!copy.flush()) throw CannotUnpack(disk_is_full(scratch.path().parent_path()));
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

}  // namespace workbook
