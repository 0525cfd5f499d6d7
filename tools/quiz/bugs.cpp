#include "quiz/bugs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <map>
#include <set>

#include "text/text.hpp"

namespace workbook::quiz {
namespace {

const std::map<Kind, Choice>& bug_choices() {
  static const std::map<Kind, Choice> choices = {
      {Kind::out_of_bounds, {"It reads or writes out of bounds.", {"bounds", "oob", "overflow"}}},
      {Kind::data_race, {"It has a data race.", {"race"}}},
      {Kind::barrier_divergence,
       {"Only some work-items of a group reach a barrier.", {"diverge", "reach"}}},
      {Kind::uninitialised,
       {"It uses a value that nothing ever sets.", {"uninitiali", "unset", "ever set"}}}};
  return choices;
}

LaunchSizes random_sizes(Dice& dice) {
  const int group = kBugGroupSizes[dice.below(kBugGroupSizes.size())];
  const int whole_groups = dice.between(2, 9);
  return {whole_groups * group + dice.between(2, group - 1), group};
}

std::string kernel_text(const KernelVersion& version, LaunchSizes sizes) {
  std::string text = fill_in(
      version.purpose +
          " `in` and `out` each hold `n` = {n} ints, all of which are set. The global " +
          "size is {global}, and the local size is {group}." +
          (contains(version.source, "local int* tile") ? " `tile` has room for {group} ints." : ""),
      sizes);
  text += "\n\n```\n";
  int number = 0;
  for (const std::string_view line : lines_of(version.source))
    text += fmt::format("{:>2}  {}\n", ++number, line);
  return text + "```\n\n";
}

std::string explanation_of(const KernelVersion& version, LaunchSizes sizes) {
  const std::string why = fill_in(version.why, sizes);
  return version.bug ? fmt::format("{} The right kernel has:\n\n```\n{}\n```", why, version.fix)
                     : why;
}

Question kind_of_bug(const std::vector<KernelVersion>& versions, Dice& dice) {
  const KernelVersion& version = versions[dice.below(versions.size())];
  const LaunchSizes sizes = random_sizes(dice);
  std::set<Kind> kinds;
  for (const KernelVersion& other : versions) {
    if (other.bug) kinds.insert(*other.bug);
  }
  std::vector<Kind> shuffled(kinds.begin(), kinds.end());
  dice.shuffle(shuffled);
  Expected expected{.type = Expected::Type::choice};
  for (const Kind kind : shuffled) expected.choices.push_back(bug_choices().at(kind));
  expected.choices.push_back({"Nothing: it is right.", {"none", "no bug", "correct", "right"}});
  const auto right = std::find(shuffled.begin(), shuffled.end(), version.bug);
  expected.numbers = {static_cast<double>(right - shuffled.begin())};
  return {kernel_text(version, sizes) +
              "What is wrong with this kernel, if anything? If one bug leads to another, choose "
              "the first.",
          expected, explanation_of(version, sizes), version.source};
}

Question line_of_bug(const std::vector<KernelVersion>& versions, Dice& dice) {
  const KernelVersion& version = versions[dice.below(versions.size())];
  const LaunchSizes sizes = random_sizes(dice);
  return {kernel_text(version, sizes) +
              (version.bug == Kind::out_of_bounds
                   ? "On which line does this kernel first read or write out of bounds?"
                   : "On which line is the barrier that only some work-items of a group reach?"),
          whole_numbers({version.line}), explanation_of(version, sizes), version.source};
}

}  // namespace

bool can_be_asked_about(Kind kind) {
  return bug_choices().contains(kind);
}

std::string fill_in(const std::string& text, LaunchSizes sizes) {
  return fmt::format(fmt::runtime(text), fmt::arg("n", sizes.n), fmt::arg("last", sizes.n - 1),
                     fmt::arg("group", sizes.group),
                     fmt::arg("global", divided_up(sizes.n, sizes.group) * sizes.group));
}

Topic bugs_topic(const std::vector<KernelVersion>& versions) {
  Topic topic{kBugTopic, "Find the bug"};
  if (versions.empty()) return topic;
  topic.forms.push_back(
      {"bugs.kind", [versions](Dice& dice) { return kind_of_bug(versions, dice); }});
  std::vector<KernelVersion> placed;
  std::copy_if(versions.begin(), versions.end(), std::back_inserter(placed),
               [](const KernelVersion& version) { return version.line > 0; });
  if (!placed.empty())
    topic.forms.push_back(
        {"bugs.line", [placed](Dice& dice) { return line_of_bug(placed, dice); }});
  return topic;
}

}  // namespace workbook::quiz
