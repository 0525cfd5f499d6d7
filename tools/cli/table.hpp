/// \file
/// Rows of numbers for a terminal, with lines between the groups.
#pragma once

#include <string>
#include <vector>

namespace workbook {

struct Table {
  struct Row {
    std::string label{};
    std::vector<std::string> cells{};
  };

  std::vector<Row> rows{};
  std::size_t group_width = 0;   ///< A line follows so many columns; 0 for none.
  std::size_t group_height = 0;  ///< And so many rows.
};

/// A table that is wider than `columns` goes on below. What is too much to read is left out.
std::string table_text(const Table& table, std::size_t columns);

}  // namespace workbook
