#include "teach/sheets/person.hpp"

#include <algorithm>
#include <map>

namespace workbook {
namespace {

const std::map<Site, const char*> kSiteNames = {{Site::none, "plain folders"},
                                                {Site::canvas, "Canvas"},
                                                {Site::moodle, "Moodle"},
                                                {Site::blackboard, "Blackboard"},
                                                {Site::gradescope, "Gradescope"}};

}  // namespace

const char* name_of(Site site) {
  return kSiteNames.at(site);
}

Site site_named(const std::string& name) {
  for (const auto& [site, its_name] : kSiteNames) {
    if (name == its_name) return site;
  }
  return Site::none;
}

std::string label_of(const Person& person) {
  std::string label = person.name;
  if (!person.ids.empty())
    label += label.empty() ? person.ids.front() : " (" + person.ids.front() + ")";
  std::replace_if(
      label.begin(), label.end(), [](char c) { return c == '\n' || c == '\t'; }, ' ');
  return label;
}

}  // namespace workbook
