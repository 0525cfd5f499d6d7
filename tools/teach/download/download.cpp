#include "teach/download/download.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <limits>
#include <map>

#include "course/answers.hpp"
#include "engine/process.hpp"
#include "teach/download/entry_name.hpp"
#include "teach/download/gradescope_export.hpp"
#include "teach/download/unpacker.hpp"
#include "teach/text/unicode.hpp"
#include "text/text.hpp"

namespace workbook {
namespace {

// What a download's answers may take in the store. docs/instructor/grading.md states it.
std::uint64_t room_for(const fs::path& download) {
  constexpr std::uint64_t kAlways = 16 << 20;
  constexpr std::uint64_t kBestCompression = 20;
  return fs::is_regular_file(download) ? kAlways + kBestCompression * fs::file_size(download)
                                       : std::numeric_limits<std::uint64_t>::max();
}

// "ada" for "ada.tar.gz".
std::string without_archive_ending(std::string name) {
  while (is_archive(name)) name.resize(name.rfind('.'));
  return name;
}

// Blackboard's summary of an attempt starts with "Name: Ada Okafor (20270113)", in any language.
std::string name_in_summary(const Entry& entry) {
  std::string line;
  try {
    entry.read([&](std::string_view piece) {
      line = piece.substr(0, piece.find_first_of("\r\n"));
      return false;
    });
  } catch (const std::runtime_error&) {
    return "";  // The id will do.
  }
  const std::size_t start = line.find(": ");
  const std::size_t end = line.rfind(" (");
  if (start == std::string::npos || end == std::string::npos || end < start + 2) return "";
  return clean_text(shorten(trim(line.substr(start + 2, end - start - 2)), 200));
}

class DownloadReader {
 public:
  DownloadReader(const Source& source, const std::set<std::string>& wanted, Zone zone,
                 const Store& store)
      : source_(source),
        wanted_(wanted),
        zone_(zone),
        store_(store),
        layout_(find_layout(source)) {}

  Download read() {
    if (layout_.one_student) {
      const fs::path whole = fs::weakly_canonical(fs::absolute(source_.path));
      Unpacker& only =
          unpacker_for({.name = without_archive_ending(clean_text(to_text(whole.filename())))});
      source_.visit([&](const Entry& entry) { return only.take(entry, entry.path); });
    } else {
      source_.visit([&](const Entry& entry) { return take(entry); });
    }
    Download download{layout_.site, {}, {unowned_.begin(), unowned_.end()}};
    for (auto& [who, attempts] : students_) {
      std::vector<Submission> all;
      for (auto& [time, attempt] : attempts) all.push_back(std::move(attempt.submission));
      Submission& latest = download.submissions.emplace_back(std::move(all.back()));
      all.pop_back();
      latest.earlier = std::move(all);
    }
    return download;
  }

 private:
  bool take(const Entry& entry) {
    const std::vector<std::string>& wrapper = layout_.wrapper;
    const auto [in_wrapper, top] =
        std::mismatch(wrapper.begin(), wrapper.end(), entry.path.begin(), entry.path.end());
    if (top == entry.path.end()) return true;
    if (is_system_file(*top)) return false;
    if (in_wrapper != wrapper.end()) return note_unowned({entry.path.begin(), top + 1});
    std::vector<std::string> path(top + 1, entry.path.end());
    const bool is_file = path.empty() && entry.type == Entry::Type::file;
    if (is_file && *top == kGradescopeMetadata) return take_metadata(entry);

    const std::optional<EntryName> parsed = entry_name_of(*top, is_file);
    if (!parsed) return note_unowned({entry.path.begin(), top + 1});
    Unpacker& unpacker = unpacker_for(*parsed);
    if (parsed->site != Site::none) unpacker.submission.entries.insert(*top);
    if (parsed->site == Site::blackboard && parsed->file == ".txt") {
      unpacker.submission.people.front().name = is_file ? name_in_summary(entry) : "";
      return false;
    }
    if (!parsed->file.empty()) path.insert(path.begin(), parsed->file);
    if (path.empty() && entry.type == Entry::Type::link) path.push_back(*top);
    return unpacker.take(entry, path);
  }

  [[nodiscard]] std::optional<EntryName> entry_name_of(const std::string& name,
                                                       bool is_file) const {
    const auto by_roster = [&](const EntryName& parsed) {
      return source_.known_ids.contains(parsed.id);
    };
    std::optional<EntryName> parsed = read_entry_name(layout_.site, name, by_roster);
    if (parsed && parsed->site == Site::blackboard) parsed->id.erase(0, layout_.title_length);
    if (parsed) return parsed;
    if (is_passed_over(name) || (is_file && !is_archive(name))) return std::nullopt;
    return is_file ? EntryName{.name = without_archive_ending(name), .file = name}
                   : EntryName{.name = name};
  }

  Unpacker& unpacker_for(const EntryName& parsed) {
    const auto [found, fresh] =
        students_[{parsed.id.empty() ? parsed.name : clean_text(parsed.name), parsed.id}]
            .try_emplace(parsed.attempt, source_, wanted_, store_, room_);
    Submission& submission = found->second.submission;
    if (fresh) {
      submission.people = {{.name = clean_text(parsed.name), .site = parsed.site}};
      if (!parsed.id.empty()) submission.people.front().ids = {clean_text(parsed.id)};
      submission.when.time = parse_time(parsed.attempt, zone_);
    }
    submission.when.marked_late |= parsed.late;
    return found->second;
  }

  bool take_metadata(const Entry& entry) {
    const ScratchFolder scratch;
    std::fstream copy(scratch.path() / "copy",
                      std::ios::in | std::ios::out | std::ios::trunc | std::ios::binary);
    try {
      entry.read([&](std::string_view piece) { return static_cast<bool>(copy << piece); });
      for (auto& [folder, known] : read_gradescope_metadata(copy.seekg(0))) {
        Submission& submission = unpacker_for({.id = clean_text(folder)}).submission;
        if (!known.people.empty()) submission.people = std::move(known.people);
        submission.when = known.when;
      }
    } catch (const std::runtime_error& error) {
      throw std::runtime_error(fmt::format("{}: {}", kGradescopeMetadata, error.what()));
    }
    return false;
  }

  bool note_unowned(const std::vector<std::string>& path) {
    unowned_.insert(clean_text(shorten(join(path, "/"), 200)));
    return false;
  }

  const Source& source_;
  const std::set<std::string>& wanted_;
  Zone zone_;
  const Store& store_;
  Layout layout_;
  std::uint64_t room_ = room_for(source_.path);
  // By name and id, and then by the attempt's time. Without an id, names that look alike but differ
  // in their bytes are two students'.
  std::map<std::pair<std::string, std::string>, std::map<std::string, Unpacker>> students_;
  std::set<std::string> unowned_;
};

}  // namespace

Download read_download(const Source& source, const std::set<std::string>& wanted, Zone zone,
                       const Store& store) {
  return DownloadReader(source, wanted, zone, store).read();
}

}  // namespace workbook
