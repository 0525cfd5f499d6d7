#include "copy_rect.hpp"

// SOLUTION
namespace {

// In the units of a rectangular transfer: bytes along a row, then rows, then slices.
using Triple = cl::array<std::size_t, 3>;

Triple origin_at(std::size_t x, std::size_t y) {
  return {x * sizeof(float), y, 0};
}

Triple region_of(Area area) {
  return {area.width * sizeof(float), area.height, 1};
}

std::size_t pitch_of(const Canvas& canvas) {
  return canvas.width * sizeof(float);
}

}  // namespace

// END
std::vector<float> crop(cl::CommandQueue& queue, const Canvas& canvas, Area area) {
  // SOLUTION
  std::vector<float> pixels(area.width * area.height);
  // The host's pitches are 0, so its rows follow each other without a gap.
  queue.enqueueReadBufferRect(canvas.pixels, CL_TRUE, origin_at(area.x, area.y), origin_at(0, 0),
                              region_of(area), pitch_of(canvas), 0, 0, 0, pixels.data());
  return pixels;
  // SKELETON
  //: // TODO: fetch the area's pixels, and no others, with one command.
  //: return {};
  // END
}

void paste(cl::CommandQueue& queue, const Canvas& from, Area area, Canvas& to, std::size_t x,
           std::size_t y) {
  // SOLUTION
  queue.enqueueCopyBufferRect(from.pixels, to.pixels, origin_at(area.x, area.y), origin_at(x, y),
                              region_of(area), pitch_of(from), 0, pitch_of(to), 0);
  // SKELETON
  //: // TODO: copy the area with one command, without bringing it to the host.
  // END
}
