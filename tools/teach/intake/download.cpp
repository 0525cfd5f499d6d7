#include "teach/intake/download.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <map>

#include "course/answers.hpp"
#include "engine/process.hpp"
#include "teach/intake/metadata.hpp"
#include "teach/intake/unpacker.hpp"
#include "text/text.hpp"

namespace workbook {
namespace {

// "ada" for "ada.tar.gz".
std::string without_archive_ending(std::string name) {
  while (is_archive(name)) name.resize(name.rfind('.'));
  return name;
}

// Blackboard's summary of an attempt starts with "Name: Ada Okafor (20270113)".
std::string name_in_summary(const Entry& entry) {
  constexpr std::string_view kStart = "Name: ";
  std::string start;
  try {
    entry.read([&](std::string_view piece) {
      start = without_bom(piece.substr(0, piece.find_first_of("\r\n")));
      return false;
    });
  } catch (const std::runtime_error&) {
    return "";  // The id will do.
  }
  if (!start.starts_with(kStart)) return "";
  return clean_text(
      shorten(trim(start.substr(kStart.size(), start.rfind(" (") - kStart.size())), 200));
}

class DownloadReader {
 public:
  DownloadReader(const Source& source, const std::set<std::string>& wanted,
                 std::chrono::minutes zone, const Store& store)
      : source_(source), wanted_(wanted), zone_(zone), store_(store), layout_(survey(source)) {}

  Download read() {
    if (layout_.one_student) {
      const fs::path whole = fs::weakly_canonical(fs::absolute(source_.path));
      Unpacker& only =
          unpacker_for({.name = without_archive_ending(clean_text(to_text(whole.filename())))});
      source_.visit([&](const Entry& entry) { return only.take(entry, entry.path); });
    } else {
      source_.visit([&](const Entry& entry) { return take(entry); });
    }
    Download download{layout_.site, {}, {strays_.begin(), strays_.end()}};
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
    if (is_litter(*top)) return false;
    if (in_wrapper != wrapper.end()) return stray({entry.path.begin(), top + 1});
    std::vector<std::string> path(top + 1, entry.path.end());
    const bool is_file = path.empty() && entry.type == Entry::Type::file;
    if (is_file && *top == kGradescopeMetadata) return take_metadata(entry);

    const std::optional<Label> label = label_of(*top, is_file);
    if (!label) return stray({entry.path.begin(), top + 1});
    Unpacker& unpacker = unpacker_for(*label);
    if (label->site == Site::blackboard && label->file == ".txt") {
      unpacker.submission.people.front().name = is_file ? name_in_summary(entry) : "";
      return false;
    }
    if (!label->file.empty()) path.insert(path.begin(), label->file);
    if (path.empty() && entry.type == Entry::Type::link) path.push_back(*top);
    return unpacker.take(entry, path);
  }

  [[nodiscard]] std::optional<Label> label_of(const std::string& name, bool is_file) const {
    const auto by_roster = [&](const Label& label) { return source_.known_ids.contains(label.id); };
    std::optional<Label> label = read_label(layout_.site, name, by_roster);
    if (label && label->site == Site::blackboard) label->id.erase(0, layout_.title_length);
    if (label) return label;
    if (is_passed_over(name) || (is_file && !is_archive(name))) return std::nullopt;
    return is_file ? Label{.name = without_archive_ending(name), .file = name}
                   : Label{.name = name};
  }

  Unpacker& unpacker_for(const Label& label) {
    const auto [found, fresh] =
        students_[{label.name, label.id}].try_emplace(label.attempt, source_, wanted_, store_);
    Submission& submission = found->second.submission;
    if (fresh) {
      submission.people = {{label.name}};
      if (!label.id.empty()) submission.people.front().ids = {label.id};
      submission.time = parse_time(label.attempt, zone_);
    }
    submission.marked_late = submission.marked_late || label.late;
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
        submission.time = known.time;
      }
    } catch (const std::runtime_error& error) {
      throw std::runtime_error(fmt::format("{}: {}", kGradescopeMetadata, error.what()));
    }
    return false;
  }

  bool stray(const std::vector<std::string>& path) {
    strays_.insert(shorten(join(path, "/"), 200));
    return false;
  }

  const Source& source_;
  const std::set<std::string>& wanted_;
  std::chrono::minutes zone_;
  const Store& store_;
  Layout layout_;
  // By name and id, and then by the attempt's time.
  std::map<std::pair<std::string, std::string>, std::map<std::string, Unpacker>> students_;
  std::set<std::string> strays_;
};

}  // namespace

Download read_download(const Source& source, const std::set<std::string>& wanted,
                       std::chrono::minutes zone, const Store& store) {
  return DownloadReader(source, wanted, zone, store).read();
}

}  // namespace workbook
