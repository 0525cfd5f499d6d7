#include "show/photograph.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <sstream>
#include <string_view>

#include "engine/building.hpp"
#include "text/text.hpp"
#include "verdict/report.hpp"

namespace workbook {
namespace {

// By Lav Varshney, released as CC0; scikit-image's copy, at half size.
constexpr const char* kPhotographFile = "tools/show/camera.png";
constexpr std::size_t kMostPhotographPixels = std::size_t{1} << 28;
constexpr std::uintmax_t kLargestPhotographFile = std::uintmax_t{1} << 30;
// Of the pixels that shrink into one, at most this many to a side are averaged.
constexpr int kMostSamples = 8;
constexpr std::string_view kPngStart = "\x89PNG";
constexpr std::string_view kJpegStart = "\xff\xd8\xff";

void require_room_for(const std::string& file, const Exercise& exercise, std::size_t width,
                      std::size_t height) {
  const std::size_t most =
      exercise.on_whole_photograph ? kLargestBuffer / 3 : kMostPhotographPixels;
  if (width * height <= most) return;
  throw UsageError(fmt::format(
      "{}: {}×{} pixels are too many{}. Scale it down to {} million pixels or fewer.", file, width,
      height,
      exercise.on_whole_photograph
          ? fmt::format(" for the device's memory. They take {} MiB, and the largest buffer that "
                        "every device must allow has {} MiB",
                        (3 * width * height + (1 << 20) - 1) >> 20, kLargestBuffer >> 20)
          : "",
      most / 1'000'000));
}

ocl::ColourPicture read_jpeg(const Installation& installation, const std::string& file,
                             const ocl::AdmitSize& admit) {
  const fs::path reader = installation.parts / ("workbook_jpeg" + installation.program_suffix);
  build_extra_program(installation, reader, "the reader of JPEG files");
  Job job{.command = {to_text(reader), file}};
  const auto printed = [&] {
    const Outcome outcome = run(job);
    if (outcome.succeeded()) return outcome.standard_output;
    throw UsageError(
        fmt::format("{}: {}", file,
                    outcome.output.empty() ? "this JPEG cannot be read" : trim(outcome.output)));
  };
  ocl::ColourPicture picture;
  std::istringstream(printed()) >> picture.width >> picture.height;
  admit(picture.width, picture.height);
  const ScratchFolder scratch;
  job.command.push_back(to_text(scratch.path() / "pixels"));
  printed();
  const std::string pixels = read_file(scratch.path() / "pixels");
  if (pixels.size() != std::size_t{3} * picture.width * picture.height)
    throw UsageError(file + " changed while it was being read");
  const auto* first = reinterpret_cast<const unsigned char*>(pixels.data());
  picture.pixels.assign(first, first + pixels.size());
  return picture;
}

// They tell a file's format, since a picture's name often has the wrong ending.
std::string first_bytes(const fs::path& path) {
  std::ifstream stream(path, std::ios::binary);
  if (!stream)
    throw std::system_error(errno, std::generic_category(), "cannot read " + to_text(path));
  std::string start(kPngStart.size(), '\0');
  stream.read(start.data(), std::ssize(start));
  return start.substr(0, stream.gcount());
}

}  // namespace

bool is_png_or_jpeg(const fs::path& path) {
  const std::string start = first_bytes(path);
  return start == kPngStart || start.starts_with(kJpegStart);
}

ocl::ColourPicture read_png_or_jpeg(const Installation& installation, const std::string& file,
                                    const ocl::AdmitSize& admit) {
  const fs::path path = to_path(file);
  if (!fs::is_regular_file(path))
    throw UsageError(fs::exists(path) ? file + " is not a file" : "there is no file " + file);
  if (fs::file_size(path) > kLargestPhotographFile)
    throw UsageError(file + " is larger than 1 GiB, which is the limit for a picture");
  const std::string start = first_bytes(path);
  if (start == kPngStart) return ocl::read_colour_png(file, admit);
  if (start.starts_with(kJpegStart)) return read_jpeg(installation, file, admit);
  throw UsageError(start.empty()
                       ? file + " is empty"
                       : file +
                             " is neither a PNG nor a JPEG. Open it in a picture viewer, and "
                             "save it as one of those.");
}

std::vector<unsigned char> Photograph::grey_square() const {
  const std::int64_t side = std::min(picture.width, picture.height);
  const std::int64_t samples = std::clamp<std::int64_t>(side / kPhotographSide, 1, kMostSamples);
  const auto place = [&](std::int64_t sample, int length) {
    return (length - side) / 2 + sample * side / (samples * kPhotographSide);
  };
  std::vector<unsigned char> square;
  for (int i = 0; i < kPhotographSide * kPhotographSide; ++i) {
    std::int64_t sum = 0;
    for (int k = 0; k < samples * samples; ++k) {
      const std::int64_t x = place(i % kPhotographSide * samples + k % samples, picture.width);
      const std::int64_t y = place(i / kPhotographSide * samples + k / samples, picture.height);
      const unsigned char* pixel = &picture.pixels[3 * (y * picture.width + x)];
      sum += 299 * pixel[0] + 587 * pixel[1] + 114 * pixel[2];
    }
    square.push_back(static_cast<unsigned char>(sum / (1000 * samples * samples)));
  }
  return square;
}

Photograph photograph_for(const Engine& engine, const Exercise& exercise, const std::string& file) {
  const Course& course = engine.course();
  if (!exercise.on_photograph) {
    if (file.empty()) return {};
    std::string ids;
    for (const Exercise& other : course.exercises) {
      if (other.on_photograph) ids += (ids.empty() ? " These do: " : ", ") + other.id;
    }
    throw UsageError(fmt::format("{} takes no picture.{}", exercise.id, ids));
  }
  const std::string path = file.empty() ? to_text(course.root / kPhotographFile) : file;
  return {file.empty() ? "the photograph" : to_text(to_path(file).filename()),
          read_png_or_jpeg(engine.installation(), path, [&](std::size_t width, std::size_t height) {
            require_room_for(path, exercise, width, height);
          })};
}

}  // namespace workbook
