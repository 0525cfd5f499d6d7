#include "course/exercise_command.hpp"

#include <zlib.h>

#include <stdexcept>

namespace workbook {

std::string read_unpacked(const fs::path& folder, const std::string& name) {
  constexpr std::size_t kMostBytes = 64 << 20;
  const fs::path path = folder / (name + ".gz");
  if (!fs::is_regular_file(path)) {
    if (fs::is_regular_file(folder / name)) return read_file(folder / name);
    throw std::runtime_error("there is no file " + to_text(path));
  }
  std::string packed = read_file(path);
  z_stream stream{};
  stream.next_in = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_in = static_cast<uInt>(packed.size());
  constexpr int kGzipWindow = 16 + MAX_WBITS;
  int status = inflateInit2(&stream, kGzipWindow);
  std::string bytes;
  for (std::string piece(1 << 16, '\0'); status == Z_OK && bytes.size() <= kMostBytes;) {
    stream.next_out = reinterpret_cast<Bytef*>(piece.data());
    stream.avail_out = static_cast<uInt>(piece.size());
    status = inflate(&stream, Z_NO_FLUSH);
    bytes.append(piece, 0, piece.size() - stream.avail_out);
  }
  inflateEnd(&stream);
  if (status == Z_STREAM_END) return bytes;
  throw std::runtime_error(to_text(path) + (bytes.size() > kMostBytes
                                                ? " unpacks to more than 64 MiB"
                                                : " is damaged, or is no gzip file"));
}

}  // namespace workbook
