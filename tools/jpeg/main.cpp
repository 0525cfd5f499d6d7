// workbook_jpeg FILE [PIXELS]
//
// Prints the width and height of a JPEG file's picture. With PIXELS, it writes the red, green and
// blue of each pixel there, row by row. It is a program apart, so that only a student who brings a
// JPEG needs its libraries and waits for it.
#include <libexif/exif-data.h>
#include <turbojpeg.h>

#include <cstdio>
#include <memory>
#include <stdexcept>
#include <utility>

#include "os/files.hpp"

namespace {

// A camera stores every picture the same way up, and notes in its Exif data how it was held.
struct Orientation {
  bool sideways = false;
  bool from_right = false;
  bool from_below = false;
};

Orientation orientation_of(const unsigned char* file, std::size_t size) {
  const std::unique_ptr<ExifData, void (*)(ExifData*)> exif(
      exif_data_new_from_data(file, static_cast<unsigned>(size)), exif_data_unref);
  const ExifEntry* entry =
      exif ? exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : nullptr;
  if (entry == nullptr || entry->size < 2) return {};
  // The eight ways to turn and mirror a picture are numbered from 1, which is upright.
  const int way = exif_get_short(entry->data, exif_data_get_byte_order(exif.get()));
  if (way > 8) return {};
  return {.sideways = way > 4,
          .from_right = way == 2 || way == 3 || way >= 7,
          .from_below = way == 3 || way == 4 || way == 6 || way == 7};
}

std::string upright(std::string stored, int width, int height, Orientation held) {
  if (!held.sideways && !held.from_right && !held.from_below) return stored;
  const std::ptrdiff_t row = std::ptrdiff_t{3} * width;
  const char* first =
      stored.data() + (held.from_right ? row - 3 : 0) + (held.from_below ? row * (height - 1) : 0);
  std::ptrdiff_t along = held.from_right ? -3 : 3;
  std::ptrdiff_t down = held.from_below ? -row : row;
  if (held.sideways) {
    std::swap(along, down);
    std::swap(width, height);
  }
  std::string turned(stored.size(), '\0');
  char* to = turned.data();
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      for (int channel = 0; channel < 3; ++channel) *to++ = first[y * down + x * along + channel];
    }
  }
  return turned;
}

// Many cameras write files that draw one of these warnings, and whose pictures are whole.
void require_success(int result, tjhandle reader) {
  if (result == 0) return;
  const std::string cause = tjGetErrorStr2(reader);
  for (const char* harmless : {"extraneous bytes", "Invalid SOS parameters", "JFIF revision"}) {
    if (tjGetErrorCode(reader) == TJERR_WARNING && cause.find(harmless) != std::string::npos)
      return;
  }
  throw std::runtime_error("this JPEG cannot be read: " + cause);
}

void convert(const char* jpeg_file, const char* pixels_file) {
  const std::string file = workbook::read_file(workbook::to_path(jpeg_file));
  const auto* bytes = reinterpret_cast<const unsigned char*>(file.data());
  const std::unique_ptr<void, int (*)(tjhandle)> reader(tjInitDecompress(), tjDestroy);
  int width = 0;
  int height = 0;
  int sampling = 0;
  int colours = 0;
  require_success(
      tjDecompressHeader3(reader.get(), bytes, file.size(), &width, &height, &sampling, &colours),
      reader.get());
  if (width < 1 || height < 1) throw std::runtime_error("this JPEG ends before its picture starts");
  if (colours == TJCS_CMYK || colours == TJCS_YCCK)
    throw std::runtime_error("this JPEG has a printer's colours, CMYK. Save it as RGB.");
  const Orientation held = orientation_of(bytes, file.size());
  if (pixels_file != nullptr) {
    std::string stored(std::size_t{3} * width * height, '\0');
    require_success(tjDecompress2(reader.get(), bytes, file.size(),
                                  reinterpret_cast<unsigned char*>(stored.data()), width, 0, height,
                                  TJPF_RGB, TJFLAG_LIMITSCANS),
                    reader.get());
    workbook::write_file(workbook::to_path(pixels_file),
                         upright(std::move(stored), width, height, held));
  }
  std::printf("%d %d\n", held.sideways ? height : width, held.sideways ? width : height);
}

}  // namespace

int main(int argc, char** argv) {
  try {
    if (argc != 2 && argc != 3) throw std::runtime_error("usage: workbook_jpeg FILE [PIXELS]");
    convert(argv[1], argv[2]);
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
