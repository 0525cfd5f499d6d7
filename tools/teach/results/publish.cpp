#include "teach/results/publish.hpp"

#include <fmt/format.h>

#include <map>
#include <set>

#include "teach/results/json.hpp"
#include "teach/text/unicode.hpp"
#include "text/text.hpp"

namespace workbook {
namespace {

constexpr const char* kBeforeUpgrade = "before-upgrade";
constexpr const char* kLastFile = "grades.csv";  // So it is never newer than what explains it.

// By path in the results folder. While it is being replaced, a file may have either of two hashes.
using Written = std::map<std::string, std::set<std::string>>;

// "" for a link, a folder or nothing.
std::string hash_of_file(const fs::path& file) {
  return fs::is_regular_file(fs::symlink_status(file)) ? sha256(read_file(file)) : "";
}

class Publisher {
 public:
  Publisher(fs::path draft, const Store& store)
      : draft_(std::move(draft)),
        store_(store),
        results_(store.folder().parent_path()),
        list_(store.folder() / "written.json") {
    const nlohmann::json list =
        nlohmann::json::parse(fs::exists(list_) ? read_file(list_) : "", nullptr, false);
    has_list_ = list.is_object();
    if (has_list_) written_ = list.get<Written>();
    for (const fs::directory_entry& file : fs::recursive_directory_iterator(draft_)) {
      if (file.is_regular_file())
        fresh_[to_text(file.path().lexically_relative(draft_))] = hash_of_file(file);
    }
  }

  std::vector<std::string> run(Stale stale) {
    Written both = written_;
    for (const auto& [name, hash] : fresh_) {
      if (!has_list_ && is_ours(name)) both[name].insert(hash_of_file(results_ / to_path(name)));
      both[name].insert(hash);
    }
    write_list(both);
    for (const auto& [name, hash] : fresh_) {
      if (name != kLastFile) place(name, hash);
    }
    if (fresh_.contains(kLastFile)) place(kLastFile, fresh_.at(kLastFile));
    for (const auto& [name, hashes] : written_) {
      const bool is_stale = stale == Stale::remove && !fresh_.contains(name) && name != "speed.csv";
      if (is_stale && remove_unless_edited(name)) both.erase(name);
    }
    for (const auto& [name, hash] : fresh_) both[name] = {hash};
    write_list(both);
    fs::remove_all(draft_);
    return remarks();
  }

 private:
  void write_list(const Written& written) const { write_whole(list_, json_text(written)); }

  // The first release kept no list. Its tables and the answers are in the store, but not its pages.
  [[nodiscard]] bool is_ours(const std::string& name) const {
    const std::string hash = hash_of_file(results_ / to_path(name));
    if (written_.contains(name)) return written_.at(name).contains(hash);
    return !hash.empty() && fs::exists(store_.file_with(hash));
  }

  void place(const std::string& name, const std::string& hash) {
    const fs::path file = results_ / to_path(name);
    if (hash_of_file(file) == hash) return;
    if (fs::exists(fs::symlink_status(file)) && !is_ours(name)) {
      const bool of_one_student = contains(name, "/");
      if (of_one_student && written_.contains(name) && written_.at(name).contains(hash)) {
        left_.push_back(name);
        return;
      }
      set_aside(name);
    }
    fs::create_directories(file.parent_path());
    std::error_code other_disk;
    fs::rename(draft_ / to_path(name), file, other_disk);
    if (other_disk) write_whole(file, read_file(draft_ / to_path(name)));
  }

  void set_aside(const std::string& name) {
    const fs::path path = to_path(name);
    const bool is_answer = name.starts_with("answers/");
    const bool unknown = !has_list_ && !is_answer && !name.ends_with(".csv");
    fs::path kept = unknown ? kBeforeUpgrade / path : path;
    for (int number = 1; fs::exists(fs::symlink_status(results_ / kept)); ++number) {
      // With an answer's ending it would be taken for another answer.
      kept.replace_filename(
          to_path(is_answer ? fmt::format("{}.edited-{}", to_text(path.filename()), number)
                            : fmt::format("{}-edited-{}{}", to_text(path.stem()), number,
                                          to_text(path.extension()))));
    }
    fs::create_directories((results_ / kept).parent_path());
    fs::rename(results_ / path, results_ / kept);
    upgraded_ |= unknown;
    if (!unknown)
      moved_.push_back(fmt::format("{} had been edited, and is kept as {}.", name, to_text(kept)));
  }

  [[nodiscard]] bool remove_unless_edited(const std::string& name) const {
    const fs::path file = results_ / to_path(name);
    if (fs::exists(fs::symlink_status(file)) && !is_ours(name)) return false;
    fs::remove(file);
    std::error_code not_empty;
    if (name.starts_with("answers/") || name.starts_with("similar/"))
      fs::remove(file.parent_path(), not_empty);
    return true;
  }

  [[nodiscard]] std::vector<std::string> remarks() const {
    std::vector<std::string> all = moved_;
    if (!left_.empty())
      all.push_back(
          fmt::format("These have your edits, and nothing new for them, so they stay: {}.",
                      shorten(join(left_, ", "), 1000)));
    if (upgraded_)
      all.push_back(fmt::format(
          "The earlier pages are in {}/, since nothing shows whether you have edited them.",
          kBeforeUpgrade));
    return all;
  }

  fs::path draft_;
  const Store& store_;
  fs::path results_;
  fs::path list_;
  bool has_list_ = false;
  Written written_;
  std::map<std::string, std::string> fresh_;  // The draft's hashes.
  std::vector<std::string> moved_;
  std::vector<std::string> left_;
  bool upgraded_ = false;
};

}  // namespace

fs::path new_draft(const Store& store) {
  fs::path draft = store.folder() / "draft";
  fs::remove_all(draft);
  fs::create_directories(draft);
  return draft;
}

std::vector<std::string> publish(const fs::path& draft, const Store& store, Stale stale) {
  return Publisher(draft, store).run(stale);
}

}  // namespace workbook
