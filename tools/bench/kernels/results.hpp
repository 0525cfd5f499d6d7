/// \file
/// One exercise's measurements, and the three forms in which they are shown.
#pragma once

#include <string>
#include <vector>

namespace workbook::bench {

struct Row {
  std::string name{};
  std::string role{};
  double build_seconds = 0;
  double first_seconds = 0;
  std::vector<double> seconds{};  ///< In rising order.
  std::string written_for{};      ///< See written_for.hpp. Empty for an answer.

  [[nodiscard]] double quantile(double share) const;
  [[nodiscard]] double median() const { return quantile(0.5); }
  /// Half the distance between the quartiles, as a share of the median.
  [[nodiscard]] double spread() const { return (quantile(0.75) - quantile(0.25)) / 2 / median(); }
};

struct Ceiling {
  std::string by{};
  double per_second = 0;
};

struct Results {
  std::string id{};
  std::string work{};
  std::string device{};
  int side = 0;
  int compute_units = 0;
  double bytes = 0;
  double operations = 0;
  double upload_seconds = 0;
  double download_seconds = 0;
  Ceiling bandwidth{};  ///< Zero where only answers were timed.
  Ceiling arithmetic{};
  std::vector<Row> rows{};
  std::vector<std::string> notes{};
  std::vector<std::string> left_out{};
  std::string wrong{};        ///< What is wrong with an answer's result, if anything.
  std::string device_type{};  ///< "CPU", or "GPU" for any other.

  /// The least time that the two ceilings allow.
  [[nodiscard]] double roof_seconds() const;
};

std::string to_json(const Results& results);
std::string to_table(const Results& results);
/// `frame` is the text of roofline.svg.
std::string to_roofline(const Results& results, std::string frame);

}  // namespace workbook::bench
