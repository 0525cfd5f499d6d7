#include "trace/model/memory.hpp"

#include <algorithm>
#include <cstdint>
#include <functional>

namespace workbook::trace {

bool HostRegion::overlaps(const char* begin, const char* end) const {
  return std::any_of(spans.begin(), spans.end(), [&](Span span) {
    return std::less<>{}(start + span.begin, end) && std::less<>{}(begin, start + span.end);
  });
}

bool HostRegion::overlaps(const HostRegion& other) const {
  return std::any_of(other.spans.begin(), other.spans.end(), [&](Span span) {
    return overlaps(other.start + span.begin, other.start + span.end);
  });
}

void HostRegion::copy(char* to, const char* from) const {
  for (const Span span : spans) std::copy(from + span.begin, from + span.end, to + span.begin);
}

std::size_t HostRegion::fingerprint() const {
  std::size_t hash = 0;
  for (const Span span : spans)
    hash = 31 * hash + std::hash<std::string_view>{}({start + span.begin, span.end - span.begin});
  return hash;
}

std::vector<Span> spans_of(const Box& box) {
  if (box.origin == nullptr || box.size == nullptr) return_error(CL_INVALID_VALUE);
  const auto [width, rows, slices] = Ids{box.size[0], box.size[1], box.size[2]};
  if (width == 0 || rows == 0 || slices == 0) return_error(CL_INVALID_VALUE, "region-side-zero");
  const std::size_t row_pitch = box.row_pitch != 0 ? box.row_pitch : width;
  const std::size_t slice_pitch = box.slice_pitch != 0 ? box.slice_pitch : rows * row_pitch;
  if (row_pitch < width || slice_pitch < rows * row_pitch) {
    return_error(CL_INVALID_VALUE, box.of_pixels ? "image-pitch-too-short" : "rect-pitch-too-short",
                 {{"width", width}});
  }
  constexpr std::size_t kLongest = std::size_t{1} << 20;  // The product of three still fits.
  if (std::max({rows, slices, rows * slices, box.origin[1], box.origin[2]}) > kLongest)
    return_error(CL_INVALID_VALUE, "region-too-large");
  std::vector<Span> spans;
  for (std::size_t z = box.origin[2]; z < box.origin[2] + slices; ++z) {
    for (std::size_t y = box.origin[1]; y < box.origin[1] + rows; ++y) {
      const std::size_t begin = z * slice_pitch + y * row_pitch + box.origin[0];
      spans.push_back({begin, begin + width});
    }
  }
  return spans;
}

std::size_t Allocation::offset_of(const void* pointer) const {
  return reinterpret_cast<std::uintptr_t>(pointer) - reinterpret_cast<std::uintptr_t>(start);
}

SvmMap* Allocation::map_at(const void* pointer) {
  for (SvmMap& map : maps) {
    if (map.range.begin == offset_of(pointer)) return &map;
  }
  return nullptr;
}

Allocation* HostMemory::allocation_at(const void* pointer) {
  for (Allocation& allocation : allocations) {
    if (allocation.offset_of(pointer) < allocation.bytes) return &allocation;
  }
  return nullptr;
}

std::vector<Allocation*> HostMemory::allocations_of(const Object& kernel) {
  std::set<Allocation*> all;
  for (const Argument& argument : kernel.arguments) all.insert(allocation_at(argument.svm));
  for (const void* pointer : kernel.svm_pointers) all.insert(allocation_at(pointer));
  all.erase(nullptr);
  return {all.begin(), all.end()};
}

}  // namespace workbook::trace
