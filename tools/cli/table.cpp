#include "cli/table.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cli/columns.hpp"
#include "text/text.hpp"

namespace workbook {
namespace {

constexpr std::size_t kMostTableRows = 24;
constexpr std::size_t kMostTableColumns = 64;

class TableWriter {
 public:
  explicit TableWriter(const Table& table)
      : table_(table), height_(std::min(table.rows.size(), kMostTableRows)) {
    for (std::size_t y = 0; y < height_; ++y) {
      const Table::Row& row = table.rows[y];
      label_ = std::max(label_, width_of(row.label));
      width_ = std::max(width_, row.cells.size());
      for (std::size_t x = 0; x < std::min(row.cells.size(), kMostTableColumns); ++x)
        cell_ = std::max(cell_, width_of(row.cells[x]));
    }
  }

  [[nodiscard]] std::string text(std::size_t columns) const {
    const std::size_t shown = std::min(width_, kMostTableColumns);
    std::string all;
    for (std::size_t begin = 0, end = 0; begin < shown; begin = end) {
      for (end = begin + 1; end < shown && width_of(line({}, begin, end + 1)) <= columns;) ++end;
      const std::size_t whole_groups =
          table_.group_width == 0 ? end : end - end % table_.group_width;
      if (end < shown && whole_groups > begin) end = whole_groups;
      all += (begin > 0 ? "\n" : "") + block(begin, end);
    }
    if (width_ > shown) all += fmt::format("  … and {}\n", count_of(width_ - shown, "more column"));
    if (table_.rows.size() > height_)
      all += fmt::format("  … and {}\n", count_of(table_.rows.size() - height_, "more row"));
    return all;
  }

 private:
  [[nodiscard]] std::string line(const Table::Row& row, std::size_t begin, std::size_t end) const {
    std::string text = "  " + padded(row.label, label_);
    for (std::size_t x = begin; x < end; ++x) {
      if (x > begin && table_.group_width != 0 && x % table_.group_width == 0) text += " │";
      const std::string cell = x < row.cells.size() ? row.cells[x] : "";
      text += std::string(cell_ + 1 - width_of(cell), ' ') + cell;
    }
    return text;
  }

  [[nodiscard]] std::string block(std::size_t begin, std::size_t end) const {
    std::string text;
    for (std::size_t y = 0; y < height_; ++y) {
      if (y > 0 && table_.group_height != 0 && y % table_.group_height == 0) {
        text += "  ";
        for (std::size_t i = width_of(line({}, begin, end)); i > 2; --i) text += "─";
        text += "\n";
      }
      const std::string row = line(table_.rows[y], begin, end);
      text += row.substr(0, row.find_last_not_of(' ') + 1) + "\n";
    }
    return text;
  }

  const Table& table_;
  std::size_t height_;
  std::size_t width_ = 0;
  std::size_t label_ = 0;
  std::size_t cell_ = 0;
};

}  // namespace

std::string table_text(const Table& table, std::size_t columns) {
  return TableWriter(table).text(columns);
}

}  // namespace workbook
