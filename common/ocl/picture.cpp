#include "ocl/picture.hpp"

#include <png.h>

#include <cmath>
#include <memory>
#include <stdexcept>

#include "os/files.hpp"

namespace ocl {
namespace {

constexpr std::size_t kMostPixels = std::size_t{1} << 28;

void check_png(int succeeded, const png_image& image, const std::string& what) {
  if (succeeded == 0) throw std::runtime_error(what + ": " + image.message);
}

// Its pixels have the channels of `format`, and are laid over `background`.
ColourPicture decode_png(const std::string& path, png_uint_32 format, png_byte background,
                         const AdmitSize& admit) {
  const std::string file = workbook::read_file(workbook::to_path(path));
  const std::string failure = path + ": this PNG is damaged or cut short";
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  const std::unique_ptr<png_image, void (*)(png_imagep)> freed(&image, png_image_free);
  check_png(png_image_begin_read_from_memory(&image, file.data(), file.size()), image, failure);
  admit(image.width, image.height);
  image.format = format;
  image.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;  // As viewers take a file that does not say.
  std::vector<png_byte> bytes(
      std::size_t{image.width} * image.height * PNG_IMAGE_PIXEL_CHANNELS(format), background);
  check_png(png_image_finish_read(&image, nullptr, bytes.data(), 0, nullptr), image, failure);
  return {static_cast<int>(image.width), static_cast<int>(image.height), std::move(bytes)};
}

void encode_png(const std::string& path, png_image image, const std::vector<png_byte>& bytes) {
  if (bytes.size() != std::size_t{image.height} * PNG_IMAGE_ROW_STRIDE(image)) {
    throw std::invalid_argument(path + ": the picture does not have width × height pixels");
  }
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string file(size, '\0');
  check_png(png_image_write_to_memory(&image, file.data(), &size, 0, bytes.data(), 0, nullptr),
            image, path);
  file.resize(size);
  workbook::write_file(workbook::to_path(path), file);
}

png_image png_of(int width, int height, png_uint_32 format) {
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.width = width;
  image.height = height;
  image.format = format;
  return image;
}

}  // namespace

Picture read_png(const std::string& path) {
  const auto admit = [&](std::size_t width, std::size_t height) {
    if (width * height > kMostPixels)
      throw std::runtime_error(path + ": the picture has more than 2^28 pixels");
  };
  const auto [width, height, grey] = decode_png(path, PNG_FORMAT_GRAY, 0, admit);
  Picture picture{width, height, {}};
  for (const png_byte level : grey) picture.pixels.push_back(static_cast<float>(level) / 255);
  return picture;
}

void write_png(const std::string& path, const Picture& picture) {
  std::vector<png_byte> grey;
  grey.reserve(picture.pixels.size());
  for (const float pixel : picture.pixels) {
    grey.push_back(static_cast<png_byte>(std::lround(255 * std::fmin(std::fmax(pixel, 0.F), 1.F))));
  }
  encode_png(path, png_of(picture.width, picture.height, PNG_FORMAT_GRAY), grey);
}

ColourPicture read_colour_png(const std::string& path, const AdmitSize& admit) {
  return decode_png(path, PNG_FORMAT_RGB, 255, admit);
}

void write_colour_png(const std::string& path, const ColourPicture& picture) {
  png_image image = png_of(picture.width, picture.height, PNG_FORMAT_RGB);
  image.flags = PNG_IMAGE_FLAG_FAST;  // It may have millions of pixels.
  encode_png(path, image, picture.pixels);
}

}  // namespace ocl
