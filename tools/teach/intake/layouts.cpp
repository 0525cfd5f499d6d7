#include "teach/intake/layouts.hpp"

#include <array>

#include "teach/words.hpp"

namespace workbook {
namespace {

// NAME[_LATE]_USER_ATTACHMENT_FILE. An anonymous USER is anon_TOKEN, and has no NAME. Text and links
// have no ATTACHMENT.
std::optional<Label> canvas_label(const std::string& name,
                                  const std::function<bool(const Label&)>& is_likely) {
  const std::vector<std::string> parts = split(name, '_');
  const auto between = [&](std::size_t from, std::size_t to) {
    return join({parts.begin() + static_cast<std::ptrdiff_t>(from),
                 parts.begin() + static_cast<std::ptrdiff_t>(to)},
                "_");
  };
  // As in "group_1_48400_9918902", and not in "ada_48213_9917702_01".
  const auto is_group_number = [&](std::size_t at) {
    return parts[at].size() <= 3 && at + 3 < parts.size() && is_number(parts[at + 2]) &&
           !parts[at + 2].starts_with('0') && parts[at + 2].size() >= parts[at + 1].size();
  };
  std::optional<Label> first;
  for (std::size_t user = 1; user + 1 < parts.size(); ++user) {
    const std::string before = between(0, user);
    const bool anonymous = (before == "anon" || before == "LATE_anon") && !is_number(parts[user]);
    const std::string after = between(user + 1, parts.size());
    const bool attached = is_number(parts[user + 1]) && user + 2 < parts.size();
    if (!(anonymous || is_number(parts[user])) ||
        !(attached || after == "text.html" || after == "link.html"))
      continue;
    Label label{.site = Site::canvas,
                .id = parts[user],
                .file = attached ? between(user + 2, parts.size()) : after};
    if (anonymous) {
      label.id.insert(0, "anon_");
      label.late = user == 2;
    } else {
      label.late = user > 1 && (parts[user - 1] == "LATE" || parts[user - 1] == "late");
      label.name = between(0, label.late ? user - 1 : user);
    }
    if (is_likely && is_likely(label)) return label;
    if (!first && (anonymous || label.late || !is_group_number(user))) first = label;
  }
  return first;
}

// NAME_PARTICIPANT_assignsubmission_KIND[_FILE]. The default team has no PARTICIPANT.
std::optional<Label> moodle_label(const std::string& name) {
  constexpr std::string_view kMark = "_assignsubmission_";
  const std::size_t mark = name.find(kMark);
  if (mark == std::string::npos) return std::nullopt;
  Label label{.site = Site::moodle, .name = name.substr(0, mark)};
  if (const std::size_t last = label.name.rfind('_'); last != std::string::npos) {
    const std::string id = label.name.substr(last + 1);
    if (is_number(id) || id.empty()) {
      label.id = id;
      label.name.resize(last);
    }
  }
  if (const std::size_t end = name.find('_', mark + kMark.size()); end != std::string::npos)
    label.file = name.substr(end + 1);
  return label;
}

// TITLE_USER_attempt_TIME_FILE, and TITLE_USER_attempt_TIME.txt for the site's own summary.
std::optional<Label> blackboard_label(const std::string& name) {
  constexpr std::string_view kMark = "_attempt_";
  constexpr std::size_t kTimeLength = 19;
  for (std::size_t mark = name.find(kMark); mark != std::string::npos;
       mark = name.find(kMark, mark + 1)) {
    const std::string time = name.substr(mark + kMark.size(), kTimeLength);
    if (!parse_time(time)) continue;
    const std::string rest = name.substr(mark + kMark.size() + time.size());
    return Label{.site = Site::blackboard,
                 .id = name.substr(0, mark),  // The title is known only from the whole download.
                 .attempt = time,
                 .file = rest.starts_with('_') ? rest.substr(1) : rest};
  }
  return std::nullopt;
}

}  // namespace

const char* name_of(Site site) {
  constexpr std::array kNames = {"plain folders", "Canvas", "Moodle", "Blackboard", "Gradescope"};
  return kNames.at(static_cast<std::size_t>(site));
}

std::optional<Label> read_label(Site site, const std::string& name,
                                const std::function<bool(const Label&)>& is_likely) {
  constexpr std::string_view kSubmission = "submission_";
  if (site == Site::canvas) return canvas_label(name, is_likely);
  if (site == Site::moodle) return moodle_label(name);
  if (site == Site::blackboard) return blackboard_label(name);
  if (site == Site::gradescope && name.starts_with(kSubmission) &&
      is_number(name.substr(kSubmission.size())))
    return Label{.site = site, .id = name};
  return std::nullopt;
}

}  // namespace workbook
