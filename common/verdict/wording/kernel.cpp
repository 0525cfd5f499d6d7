#include "verdict/wording/rule.hpp"

namespace workbook {

Rules kernel_rules() {
  return {};
}

}  // namespace workbook
