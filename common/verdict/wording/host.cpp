#include "verdict/wording/rule.hpp"

namespace workbook {

Rules host_rules() {
  return {};
}

}  // namespace workbook
