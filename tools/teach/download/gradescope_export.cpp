#include "teach/download/gradescope_export.hpp"

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/yaml.h>

#include "teach/text/unicode.hpp"

namespace workbook {
namespace {

// The file holds every result of every attempt, so it is read as a stream and never as a tree.
class MetadataReader : public YAML::EventHandler {
 public:
  std::map<std::string, Submission> submissions;

  void OnDocumentStart(const YAML::Mark& /*mark*/) override {}
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark& /*mark*/, YAML::anchor_t /*anchor*/) override { scalar(""); }
  void OnAlias(const YAML::Mark& /*mark*/, YAML::anchor_t anchor) override {
    scalar(anchored_[anchor]);
  }

  void OnScalar(const YAML::Mark& /*mark*/, const std::string& /*tag*/, YAML::anchor_t anchor,
                const std::string& value) override {
    if (anchor != YAML::NullAnchor) anchored_[anchor] = value;
    scalar(value);
  }

  void OnSequenceStart(const YAML::Mark& /*mark*/, const std::string& /*tag*/,
                       YAML::anchor_t /*anchor*/, YAML::EmitterStyle::value /*style*/) override {
    levels_.push_back({.is_map = false});
  }

  void OnMapStart(const YAML::Mark& /*mark*/, const std::string& /*tag*/, YAML::anchor_t /*anchor*/,
                  YAML::EmitterStyle::value /*style*/) override {
    levels_.push_back({});
    if (levels_.size() == 2) current();
    if (in_submitter()) current().people.push_back({.site = Site::gradescope});
  }

  void OnSequenceEnd() override { leave(); }
  void OnMapEnd() override { leave(); }

 private:
  struct Level {
    bool is_map = true;
    std::optional<std::string> key{};  // Of the value that comes next.
  };

  Submission& current() { return submissions[levels_[0].key.value_or("")]; }

  [[nodiscard]] bool in_submitter() const {
    return levels_.size() == 4 && levels_[1].key == ":submitters" && levels_[3].is_map;
  }

  void leave() {
    levels_.pop_back();
    if (!levels_.empty()) levels_.back().key.reset();
  }

  void scalar(const std::string& value) {
    if (levels_.empty() || !levels_.back().is_map) return;
    std::optional<std::string>& key = levels_.back().key;
    if (!key) {
      key = value;
      return;
    }
    if (levels_.size() == 2 && key == ":created_at") current().when.time = parse_time(value);
    if (in_submitter() && !value.empty()) {
      Person& person = current().people.back();
      if (key == ":name") person.name = clean_text(value);
      if (key == ":sid") person.ids.insert(person.ids.begin(), clean_text(value));
      if (key == ":email") person.ids.push_back(clean_text(value));
    }
    key.reset();
  }

  std::vector<Level> levels_;
  std::map<YAML::anchor_t, std::string> anchored_;
};

}  // namespace

std::map<std::string, Submission> read_gradescope_metadata(std::istream& yaml) {
  MetadataReader reader;
  YAML::Parser(yaml).HandleNextDocument(reader);
  return std::move(reader.submissions);
}

}  // namespace workbook
