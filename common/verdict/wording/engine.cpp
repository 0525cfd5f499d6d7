#include "verdict/wording/rule.hpp"

namespace workbook {

Rules engine_rules() {
  return {};
}

}  // namespace workbook
