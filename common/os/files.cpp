#include "os/files.hpp"

#include <cerrno>
#include <fstream>
#include <random>
#include <sstream>
#include <system_error>

namespace workbook {

std::string read_file(const fs::path& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) {
    throw std::system_error(errno, std::generic_category(), "cannot read " + to_text(path));
  }
  std::ostringstream bytes;
  bytes << file.rdbuf();
  return bytes.str();
}

void write_file(const fs::path& path, std::string_view bytes) {
  if (path.has_parent_path()) fs::create_directories(path.parent_path());
  std::ofstream file(path, std::ios::binary);
  if (!(file << bytes << std::flush)) {
    throw std::system_error(errno, std::generic_category(), "cannot write " + to_text(path));
  }
}

void replace_file(const fs::path& path, std::string_view bytes) {
  const fs::path part = path.parent_path() / (".part-" + std::to_string(std::random_device{}()));
  try {
    write_file(part, bytes);
    fs::rename(part, path);
  } catch (const std::system_error& error) {
    std::error_code absent;
    fs::remove(part, absent);
    throw std::system_error(error.code(), "cannot write " + to_text(path));
  }
}

fs::path to_path(std::string_view utf8) {
  return std::u8string(utf8.begin(), utf8.end());
}

std::string to_text(const fs::path& path) {
  const std::u8string text = path.generic_u8string();
  return {text.begin(), text.end()};
}

std::string to_native_text(const fs::path& path) {
  const std::u8string text = fs::path(path).make_preferred().u8string();
  return {text.begin(), text.end()};
}

}  // namespace workbook
