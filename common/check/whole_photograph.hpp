/// \file
/// The photograph in colour and at its full size, for the check OnAPhotograph of an exercise that
/// has `whole = true` under `[show]`.
#pragma once

#include "check/data.hpp"
#include "check/session.hpp"
#include "os/os.hpp"

namespace workbook::check {

/// Its shape is 3 × width × height: the red, green and blue of each pixel.
inline Grid<unsigned char> whole_photograph() {
  const std::string file = os::environment(setting::kPhotograph);
  if (file.empty()) leave_check();
  const std::string text = read_file(to_path(file));
  const int width = std::stoi(text.substr(0, text.find('\n')));
  const auto* end = reinterpret_cast<const unsigned char*>(text.data() + text.size());
  const std::size_t bytes = text.size() - text.find('\n') - 1;
  return {{3, width, static_cast<int>(bytes) / 3 / width}, {end - bytes, end}};
}

/// Hands `workbook show` what has become of it, which must have the same shape.
inline void show_whole_photograph(const Grid<unsigned char>& result) {
  write_file(answers_folder() / kWholeResultFile,
             {reinterpret_cast<const char*>(result.values.data()), result.values.size()});
}

}  // namespace workbook::check
