#include "teach/store/store.hpp"

#include <fmt/format.h>
#include <openssl/sha.h>

#include <array>
#include <random>

#include "course/course.hpp"
#include "text/text.hpp"

namespace workbook {
namespace {

constexpr const char* kStoreFormat = "1";
constexpr std::uint64_t kLeastRoom = 16 << 20;

}  // namespace

std::string sha256(std::string_view bytes) {
  std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
  SHA256(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(), digest.data());
  std::string text;
  for (const unsigned char byte : digest) text += fmt::format("{:02x}", byte);
  return text;
}

void write_whole(const fs::path& path, std::string_view bytes) {
  const fs::path part = path.parent_path() / fmt::format(".part-{:x}", std::random_device{}());
  try {
    write_file(part, bytes);
  } catch (const std::runtime_error&) {
    std::error_code absent;
    fs::remove(part, absent);
    require_disk_space(path.parent_path());
    throw;
  }
  fs::rename(part, path);
}

std::string disk_is_full(const fs::path& folder) {
  return fmt::format("the disk with {} is full. Make room there, and run the same command again.",
                     to_text(folder));
}

void require_disk_space(const fs::path& folder) {
  fs::path existing = fs::absolute(folder);
  while (!fs::exists(existing)) existing = existing.parent_path();
  if (fs::space(existing).available < kLeastRoom) throw std::runtime_error(disk_is_full(folder));
}

Store::Store(const fs::path& results_folder) : folder_(fs::absolute(results_folder) / "store") {
  const bool taken = fs::exists(results_folder) && !fs::exists(folder_ / "verdicts") &&
                     !(fs::is_directory(results_folder) && fs::is_empty(results_folder));
  if (taken) {
    throw UsageError(
        fmt::format("{} holds other things than results. Name a folder that is new or empty.",
                    to_text(results_folder)));
  }
  fs::create_directories(folder_ / "verdicts");
  const fs::path format = folder_ / "format";
  if (!fs::exists(format)) write_whole(format, kStoreFormat);
  if (trim(read_file(format)) != kStoreFormat)
    throw UsageError(
        fmt::format("a later workbook wrote the results in {}", to_text(results_folder)));
}

std::string Store::keep_file(std::string_view bytes) const {
  std::string hash = sha256(bytes);
  const fs::path file = file_with(hash);
  if (!fs::exists(file) || read_file(file) != bytes) write_whole(file, bytes);
  return hash;
}

fs::path Store::file_with(const std::string& hash) const {
  return folder_ / "files" / hash;
}

void Store::keep_verdict(const std::string& key, const Verdict& verdict) const {
  write_whole(folder_ / "verdicts" / key,
              to_json(Results{.device = verdict.device, .verdicts = {verdict}}));
}

std::optional<Verdict> Store::verdict(const std::string& key) const {
  const fs::path file = folder_ / "verdicts" / key;
  const std::optional<Results> results = results_from_json(fs::exists(file) ? read_file(file) : "");
  if (!results || results->verdicts.size() != 1) return std::nullopt;
  return results->verdicts.front();
}

void Store::drop_verdict(const std::string& key) const {
  fs::remove(folder_ / "verdicts" / key);
}

}  // namespace workbook
