#include <fmt/format.h>

#include "author/commands.hpp"
#include "cli/display.hpp"
#include "cli/rule_reference.hpp"

namespace workbook {

int write_rules_page(const Course& course) {
  const fs::path page = course.root / kRulesPage;
  write_file(page, with_current_rules(read_file(page)));
  fmt::print("wrote {}\n", short_path(page));
  return 0;
}

}  // namespace workbook
