#include "teach/download/entry_name.hpp"

#include "teach/text/numbers.hpp"
#include "teach/text/times.hpp"
#include "teach/text/unicode.hpp"

namespace workbook {
namespace {

// NAME[_LATE]_USER_ATTACHMENT_FILE. An anonymous USER is anon_TOKEN, and has no NAME. Text and links
// have no ATTACHMENT.
std::optional<EntryName> canvas_name(const std::string& name,
                                     const std::function<bool(const EntryName&)>& is_likely) {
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
  std::optional<EntryName> first;
  for (std::size_t user = 1; user + 1 < parts.size(); ++user) {
    const std::string before = between(0, user);
    const bool anonymous = (before == "anon" || before == "LATE_anon") && !is_number(parts[user]);
    const std::string after = between(user + 1, parts.size());
    const bool attached = is_number(parts[user + 1]) && user + 2 < parts.size();
    if (!(anonymous || is_number(parts[user])) ||
        !(attached || after == "text.html" || after == "link.html"))
      continue;
    EntryName parsed{.site = Site::canvas,
                     .id = parts[user],
                     .file = attached ? between(user + 2, parts.size()) : after};
    if (anonymous) {
      parsed.id.insert(0, "anon_");
      parsed.late = user == 2;
    } else {
      parsed.late = user > 1 && (parts[user - 1] == "LATE" || parts[user - 1] == "late");
      parsed.name = between(0, parsed.late ? user - 1 : user);
    }
    if (is_likely && is_likely(parsed)) return parsed;
    if (!first && (anonymous || parsed.late || !is_group_number(user))) first = parsed;
  }
  return first;
}

// NAME_PARTICIPANT_assignsubmission_KIND[_FILE]. The default team has no PARTICIPANT.
std::optional<EntryName> moodle_name(const std::string& name) {
  constexpr std::string_view kMark = "_assignsubmission_";
  const std::size_t mark = name.find(kMark);
  if (mark == std::string::npos) return std::nullopt;
  EntryName parsed{.site = Site::moodle, .name = name.substr(0, mark)};
  if (const std::size_t last = parsed.name.rfind('_'); last != std::string::npos) {
    const std::string id = parsed.name.substr(last + 1);
    if (is_number(id) || id.empty()) {
      parsed.id = id;
      parsed.name.resize(last);
    }
  }
  if (const std::size_t end = name.find('_', mark + kMark.size()); end != std::string::npos)
    parsed.file = name.substr(end + 1);
  return parsed;
}

// TITLE_USER_attempt_TIME_FILE, and TITLE_USER_attempt_TIME.txt for the site's own summary. The word
// "attempt" may be translated.
std::optional<EntryName> blackboard_name(const std::string& name) {
  constexpr std::size_t kTimeLength = 19;
  std::size_t before_word = name.find('_');
  for (std::size_t before_time = 0; before_word != std::string::npos; before_word = before_time) {
    before_time = name.find('_', before_word + 1);
    const std::string time = name.substr(before_time + 1, kTimeLength);
    if (before_time == std::string::npos || time.size() < kTimeLength || !parse_time(time))
      continue;
    const std::string word = name.substr(before_word + 1, before_time - before_word - 1);
    const std::string rest = name.substr(before_time + 1 + kTimeLength);
    const bool translated = name.find('_') < before_word && !word.empty() &&
                            word.find_first_of(kDigits) == std::string::npos &&
                            (rest.starts_with('_') || rest == ".txt");
    if (word != "attempt" && !translated) continue;
    // The title is known only from the whole download.
    return EntryName{.site = Site::blackboard,
                     .id = name.substr(0, before_word),
                     .attempt = time,
                     .attempt_word = word,
                     .file = rest.starts_with('_') ? rest.substr(1) : rest};
  }
  return std::nullopt;
}

}  // namespace

std::optional<EntryName> read_entry_name(Site site, const std::string& name,
                                         const std::function<bool(const EntryName&)>& is_likely) {
  constexpr std::string_view kSubmission = "submission_";
  if (site == Site::canvas) return canvas_name(name, is_likely);
  if (site == Site::moodle) return moodle_name(name);
  if (site == Site::blackboard) return blackboard_name(name);
  if (site == Site::gradescope && name.starts_with(kSubmission) &&
      is_number(name.substr(kSubmission.size())))
    return EntryName{.site = site, .id = name};
  return std::nullopt;
}

}  // namespace workbook
