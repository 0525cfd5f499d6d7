#include "verdict/wording/rule.hpp"

namespace workbook {

Rules check_rules() {
  return {};
}

}  // namespace workbook
