/// \file
/// PNG pictures: grey ones as arrays of floats, and coloured ones as bytes.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace ocl {

struct Picture {
  int width = 0;
  int height = 0;
  std::vector<float> pixels;  ///< Row by row, from 0 (black) to 1 (white).
};

/// Reads a PNG file of up to 2^28 pixels, turning colour to grey.
/// Throws std::runtime_error, naming the file and the cause, if it cannot.
Picture read_png(const std::string& path);

/// Writes a PNG file. Pixels outside 0 to 1 are clamped.
void write_png(const std::string& path, const Picture& picture);

struct ColourPicture {
  int width = 0;
  int height = 0;
  std::vector<unsigned char> pixels{};  ///< Row by row: the red, green and blue of each.
};

/// Is told a picture's width and height before any memory is spent on it, and throws to refuse it.
using AdmitSize = std::function<void(std::size_t width, std::size_t height)>;

/// As read_png(), but in colour. What is transparent becomes white.
ColourPicture read_colour_png(const std::string& path, const AdmitSize& admit);
void write_colour_png(const std::string& path, const ColourPicture& picture);

}  // namespace ocl
