/// \file
/// Whose an entry of a download is, from the name that the course site gave it.
#pragma once

#include <functional>
#include <optional>
#include <string>

namespace workbook {

enum class Site { none, canvas, moodle, blackboard, gradescope };

const char* name_of(Site site);

struct Label {
  Site site = Site::none;
  std::string name{};  ///< The student's or the group's; empty where the site gives none.
  std::string id{};
  std::string attempt{};  ///< Blackboard's time, in its own zone.
  bool late = false;
  std::string file{};  ///< The name that the student gave it; empty for the student's folder.
};

/// Nothing if the name is not as that site writes them. A Canvas name can be read in several ways
/// if it has more numbers than two, and then the first that `is_likely` accepts wins.
std::optional<Label> read_label(Site site, const std::string& name,
                                const std::function<bool(const Label&)>& is_likely = {});

}  // namespace workbook
