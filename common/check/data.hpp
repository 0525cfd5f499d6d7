/// \file
/// Grids of values, and seeded data to fill them with.
#pragma once

#include <fmt/format.h>

#include <cmath>
#include <cstddef>
#include <string>
#include <type_traits>
#include <vector>

namespace workbook::check {

struct Index {
  int x = 0;
  int y = 0;
  int z = 0;

  bool operator==(const Index&) const = default;
};

/// The size of a grid, a launch or a group. A side of 0 means that the dimension is not used.
struct Shape {
  int width = 0;
  int height = 0;
  int depth = 0;

  [[nodiscard]] int dimensions() const { return depth > 0 ? 3 : height > 0 ? 2 : 1; }
  [[nodiscard]] int count() const {
    return width * (height > 0 ? height : 1) * (depth > 0 ? depth : 1);
  }
  /// The place of the value with this number, where they are counted row by row.
  [[nodiscard]] Index index_at(int number) const {
    const int rows = height > 0 ? height : 1;
    return {number % width, number / width % rows, number / width / rows};
  }
  bool operator==(const Shape&) const = default;
};

/// "7", "5×2" or "5×2×3": width first.
std::string to_string(Shape shape);

/// Row-major values: x runs along a row.
template <typename T>
struct Grid {
  Shape shape{};
  std::vector<T> values{};
  std::string name = "out";  ///< What findings call it.
  bool pixels = false;       ///< x runs along the channels of a pixel, y along a row and z down.

  Grid() = default;
  explicit Grid(Shape size, T value = {}) : shape(size), values(size.count(), value) {}
  Grid(Shape size, std::vector<T> all) : shape(size), values(std::move(all)) {}

  T& operator()(int x, int y = 0, int z = 0) { return values.at(offset(x, y, z)); }
  const T& operator()(int x, int y = 0, int z = 0) const { return values.at(offset(x, y, z)); }
  const T& operator()(Index at) const { return (*this)(at.x, at.y, at.z); }
  [[nodiscard]] int width() const { return shape.width; }
  [[nodiscard]] int height() const { return shape.height > 0 ? shape.height : 1; }
  [[nodiscard]] int depth() const { return shape.depth > 0 ? shape.depth : 1; }
  [[nodiscard]] bool contains(int x, int y = 0) const {
    return x >= 0 && x < width() && y >= 0 && y < height();
  }

 private:
  [[nodiscard]] std::size_t offset(int x, int y, int z) const {
    return (static_cast<std::size_t>(z) * height() + y) * width() + x;
  }
};

/// An expected sum of floats. Its tolerance grows with the size of its terms, so that any order of
/// summation passes, with or without `fma`.
struct Sum {
  /// Some eighty roundings of a float, all in one direction. Far below any term that matters.
  static constexpr double kTolerance = 1e-5;

  double value = 0;
  double magnitude = 0;

  Sum& operator+=(double term) {
    value += term;
    magnitude += std::abs(term);
    return *this;
  }
  [[nodiscard]] Sum times(double factor) const {
    return {value * factor, magnitude * std::abs(factor)};
  }
  [[nodiscard]] bool accepts(double actual) const {
    return actual == value || std::abs(actual - value) <= kTolerance * magnitude;
  }
};

/// From `low` to `high`, both included. Each check has a sequence of its own, which depends only on
/// the seed and the check's name.
int random_int(int low, int high);
/// One of 2,001 evenly spaced values from `low` to `high`, so that failures are easy to read.
float random_float(float low = -10, float high = 10);

template <typename T = float>
std::vector<T> random_vector(int count, T low = -10, T high = 10) {
  std::vector<T> values(count);
  for (T& value : values) {
    if constexpr (std::is_floating_point_v<T>) {
      value = random_float(low, high);
    } else {
      value = static_cast<T>(random_int(low, high));
    }
  }
  return values;
}

template <typename T = float>
Grid<T> random_grid(Shape shape, T low = -10, T high = 10) {
  return {shape, random_vector<T>(shape.count(), low, high)};
}

/// Below any threshold under which an answer might take a value for 0. Its square is still a normal
/// float, which no device may turn into 0.
inline constexpr float kNearlyZero = 1e-18F;

/// The lowest n for which n * (1.0f / n) is less than 1. It shows an index that is computed with floats.
inline constexpr int kInexactDivisor = 41;

/// Multiples of kNearlyZero, by -9 to 9, but never 0.
Grid<float> nearly_zero_grid(Shape shape);

/// Grids that random data seldom comes near. The first has zeros among equal values and values that
/// cancel, and the second has only zeros. For floats, a third is the first times kNearlyZero.
template <typename T = float>
std::vector<Grid<T>> grids_with_zeros(Shape shape) {
  const std::vector<int> pattern{2, 0, -1, -1, 0, 0, 0, 3, -3, 0, 1};
  std::vector<Grid<T>> grids(2, Grid<T>(shape));
  for (std::size_t i = 0; i < grids[0].values.size(); ++i)
    grids[0].values[i] = static_cast<T>(pattern[i % pattern.size()]);
  if constexpr (std::is_floating_point_v<T>) {
    grids.push_back(grids.front());
    for (T& value : grids.back().values) value *= kNearlyZero;
  }
  return grids;
}

/// False in a run that is made to be looked at, as for `workbook show`.
bool runs_large_cases();

/// Whether the case that is running is a large one, whose launches need no whole trace.
void set_large_case(bool is_large);

/// A list of cases. A loop over it tells the tracer which of them are large.
template <typename T>
class Cases : public std::vector<T> {
 public:
  struct Iterator {
    const Cases* all;
    std::size_t index;

    const T& operator*() const {
      set_large_case(index >= all->small_count_);
      return (*all)[index];
    }
    void operator++() {
      set_large_case(false);
      ++index;
    }
    bool operator!=(const Iterator& other) const { return index != other.index; }
  };

  Cases(std::vector<T> small, const std::vector<T>& large)
      : std::vector<T>(std::move(small)), small_count_(this->size()) {
    if (runs_large_cases()) this->insert(std::vector<T>::end(), large.begin(), large.end());
  }

  [[nodiscard]] Iterator begin() const { return {this, 0}; }
  [[nodiscard]] Iterator end() const { return {this, this->size()}; }

 private:
  std::size_t small_count_;
};

/// The small cases, then the large ones if this run takes them. Put the smallest first: the first
/// failure is the one shown.
template <typename T = int>
Cases<T> cases(std::vector<T> small, const std::vector<T>& large = {}) {
  return {std::move(small), large};
}

/// Part of a grid as aligned rows, clipped to its edges. Later rows are indented to follow `label`.
std::string show_window(const std::string& label, const Grid<float>& grid, Index corner,
                        Shape size);

}  // namespace workbook::check

template <>
struct fmt::formatter<workbook::check::Shape> {
  static constexpr auto parse(format_parse_context& context) { return context.begin(); }
  static auto format(workbook::check::Shape shape, format_context& context) {
    // fmt::format_to would compile all of fmt's formatting again in each check, for a second or more.
    auto out = context.out();
    for (const char letter : workbook::check::to_string(shape)) *out++ = letter;
    return out;
  }
};
