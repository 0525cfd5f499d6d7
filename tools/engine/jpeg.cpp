#include "engine/jpeg.hpp"

#include <algorithm>
#include <memory>
#include <stdexcept>

#include "os/files.hpp"

#ifdef WORKBOOK_HAS_JPEG
#include <libexif/exif-data.h>
#include <turbojpeg.h>

namespace workbook {
namespace {

int exif_orientation(const unsigned char* file, std::size_t size) {
  const std::unique_ptr<ExifData, void (*)(ExifData*)> exif(
      exif_data_new_from_data(file, static_cast<unsigned>(size)), exif_data_unref);
  const ExifEntry* entry =
      exif ? exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : nullptr;
  if (entry == nullptr || entry->size < 2) return 1;
  return exif_get_short(entry->data, exif_data_get_byte_order(exif.get()));
}

// Exif numbers the eight ways to turn and mirror a picture from 1, which is upright.
ocl::ColourPicture upright(ocl::ColourPicture stored, int orientation) {
  if (orientation < 2 || orientation > 8) return stored;
  const bool sideways = orientation > 4;
  const bool from_right = orientation == 2 || orientation == 3 || orientation >= 7;
  const bool from_below =
      orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
  const std::ptrdiff_t row = std::ptrdiff_t{3} * stored.width;
  const std::ptrdiff_t along = from_right ? -3 : 3;
  const std::ptrdiff_t down = from_below ? -row : row;
  const unsigned char* first = stored.pixels.data() + (from_right ? row - 3 : 0) +
                               (from_below ? row * (stored.height - 1) : 0);
  ocl::ColourPicture turned{stored.width, stored.height,
                            std::vector<unsigned char>(stored.pixels.size())};
  if (sideways) std::swap(turned.width, turned.height);
  unsigned char* to = turned.pixels.data();
  for (int y = 0; y < turned.height; ++y) {
    for (int x = 0; x < turned.width; ++x) {
      const unsigned char* from = first + (sideways ? y * along + x * down : x * along + y * down);
      for (int channel = 0; channel < 3; ++channel) *to++ = from[channel];
    }
  }
  return turned;
}

}  // namespace

ocl::ColourPicture read_jpeg(const std::string& path, const ocl::AdmitSize& admit) {
  const std::string file = read_file(to_path(path));
  const auto* bytes = reinterpret_cast<const unsigned char*>(file.data());
  const std::unique_ptr<void, int (*)(tjhandle)> reader(tjInitDecompress(), tjDestroy);
  const auto check = [&](bool fine) {
    if (!fine)
      throw std::runtime_error(path +
                               ": this JPEG cannot be read: " + tjGetErrorStr2(reader.get()));
  };
  ocl::ColourPicture picture;
  int sampling = 0;
  int colours = 0;
  check(tjDecompressHeader3(reader.get(), bytes, file.size(), &picture.width, &picture.height,
                            &sampling, &colours) == 0);
  if (picture.width < 1 || picture.height < 1)
    throw std::runtime_error(path + ": this JPEG ends before its picture starts");
  if (colours == TJCS_CMYK || colours == TJCS_YCCK)
    throw std::runtime_error(path + ": this JPEG has a printer's colours, CMYK. Save it as RGB.");
  admit(picture.width, picture.height);
  picture.pixels.resize(std::size_t{3} * picture.width * picture.height);
  check(tjDecompress2(reader.get(), bytes, file.size(), picture.pixels.data(), picture.width, 0,
                      picture.height, TJPF_RGB, TJFLAG_STOPONWARNING) == 0);
  return upright(std::move(picture), exif_orientation(bytes, file.size()));
}

}  // namespace workbook

#else

ocl::ColourPicture workbook::read_jpeg(const std::string& path, const ocl::AdmitSize& /*admit*/) {
  throw std::runtime_error(path +
                           ": this workbook was built without TurboJPEG and libexif, which read "
                           "JPEG files. Save the picture as a PNG.");
}

#endif
