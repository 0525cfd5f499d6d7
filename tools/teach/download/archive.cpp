#include "teach/download/archive.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <memory>
#include <set>

#include "engine/process.hpp"
#include "teach/download/zip_names.hpp"
#include "teach/text/unicode.hpp"
#include "text/text.hpp"

namespace workbook {
namespace {

using Take = std::function<bool(std::string_view)>;

constexpr std::size_t kPiece = 64 << 10;
constexpr std::size_t kLongestPath = 4096;

[[noreturn]] void fail_to_read(archive* reader) {
  const char* cause = archive_error_string(reader);
  const std::string text(trim(cause != nullptr ? cause : "it is damaged"));
  throw std::runtime_error(contains(text, "Unrecognized archive")
                               ? "it is incomplete, damaged, or not an archive"
                               : text);
}

std::vector<std::string> parts_of(const char* name, ZipNames& stored) {
  std::string text =
      shorten(name != nullptr ? stored.take(name) : "(a name that cannot be read)", kLongestPath);
  std::replace(text.begin(), text.end(), '\\', '/');
  std::vector<std::string> parts = split(escaped_text(text), '/');
  std::erase_if(parts, [](const std::string& part) { return part.empty() || part == "."; });
  return parts;
}

Entry::Type type_of(archive_entry* header) {
  if (archive_entry_filetype(header) == AE_IFDIR) return Entry::Type::folder;
  const bool plain =
      archive_entry_filetype(header) == AE_IFREG && archive_entry_hardlink(header) == nullptr;
  return plain ? Entry::Type::file : Entry::Type::link;
}

void visit_archive(const fs::path& file, const std::string& charset, const Visit& visit) {
  const std::unique_ptr<archive, decltype(&archive_read_free)> owner(archive_read_new(),
                                                                     archive_read_free);
  archive* reader = owner.get();
  // Only a zip's directory, at its end, shows that it is whole. Other filters would start programs.
  for (const auto support :
       {archive_read_support_format_zip_seekable, archive_read_support_format_tar,
        archive_read_support_format_7zip, archive_read_support_format_rar,
        archive_read_support_format_rar5, archive_read_support_filter_gzip,
        archive_read_support_filter_bzip2, archive_read_support_filter_xz})
    support(reader);
  if (!charset.empty() &&
      archive_read_set_format_option(reader, "zip", "hdrcharset", charset.c_str()) != ARCHIVE_OK)
    fail_to_read(reader);
  if (archive_read_open_filename(reader, file.c_str(), kPiece) != ARCHIVE_OK) fail_to_read(reader);

  ZipNames stored(file);
  const auto read = [reader](const Take& take) {
    std::string piece(kPiece, '\0');
    for (;;) {
      const la_ssize_t size = archive_read_data(reader, piece.data(), piece.size());
      if (size < 0) fail_to_read(reader);
      if (size == 0 || !take({piece.data(), static_cast<std::size_t>(size)})) return;
    }
  };
  std::size_t entries = 0;
  for (archive_entry* header = nullptr;; ++entries) {
    stop_if_interrupted();
    const int code = archive_read_next_header(reader, &header);
    if (code == ARCHIVE_EOF) break;
    if (code != ARCHIVE_OK && code != ARCHIVE_WARN) fail_to_read(reader);
    const Entry entry{
        .path = parts_of(archive_entry_pathname(header), stored),
        .type = type_of(header),
        .size = static_cast<std::uint64_t>(std::max<la_int64_t>(archive_entry_size(header), 0)),
        .read = read};
    if (!entry.path.empty()) visit(entry);
  }
  // libarchive takes some damage to a zip's directory for its end.
  if (archive_format(reader) == ARCHIVE_FORMAT_ZIP && stored.count() != entries)
    throw std::runtime_error("its list of files is damaged");
}

void read_from_disk(const fs::path& file, const Take& take) {
  std::ifstream stream(file, std::ios::binary);
  if (!stream) throw std::system_error(errno, std::generic_category());
  std::string piece(kPiece, '\0');
  while (stream.read(piece.data(), std::ssize(piece)).gcount() > 0 &&
         take({piece.data(), static_cast<std::size_t>(stream.gcount())})) {
  }
}

void visit_folder(const fs::path& folder, const std::vector<std::string>& above,
                  const Visit& visit) {
  stop_if_interrupted();
  std::error_code closed;
  const std::set<fs::directory_entry> items(fs::directory_iterator(folder, closed), {});
  if (closed && above.empty()) throw std::system_error(closed);
  if (closed) {
    visit({.path = above, .type = Entry::Type::link});
    return;
  }
  for (const fs::directory_entry& item : items) {
    Entry entry{above, Entry::Type::link, 0, item.path(),
                [&](const Take& take) { read_from_disk(item.path(), take); }};
    entry.path.push_back(escaped_text(to_text(item.path().filename())));
    const fs::file_status status = item.symlink_status(closed);
    if (fs::is_directory(status)) entry.type = Entry::Type::folder;
    if (fs::is_regular_file(status)) {
      entry.type = Entry::Type::file;
      entry.size = item.file_size();
    }
    if (visit(entry) && entry.type == Entry::Type::folder)
      visit_folder(item.path(), entry.path, visit);
  }
}

}  // namespace

bool is_archive(std::string_view name) {
  static const std::set<std::string> endings = {"zip",  "tar", "gz",  "tgz", "bz2",
                                                "tbz2", "xz",  "txz", "7z",  "rar"};
  return contains(name, ".") && endings.contains(lower_case(name.substr(name.rfind('.') + 1)));
}

void visit_entries(const fs::path& folder_or_archive, const std::string& charset,
                   const Visit& visit) {
  if (fs::is_directory(folder_or_archive)) return visit_folder(folder_or_archive, {}, visit);
  visit_archive(folder_or_archive, charset, visit);
}

}  // namespace workbook
