#include "check/check.hpp"

#include "check/session.hpp"
#include "text/text.hpp"

namespace workbook::check {

Check::Check() {
  start_device();
}

Check::~Check() {
  trace::end_check();
}

void describe_case(std::string description) {
  begin_case(std::move(description));
}

void stop(Finding finding) {
  report_finding(std::move(finding));
  leave_check();
}

void skip(const std::string& feature) {
  report({ReportEntry::Type::skip, feature});
  if (in_kernel_debugger()) {
    fmt::print(
        "Oclgrind lacks {}, so it cannot step through this kernel. Use printf, and `workbook "
        "run`.\n",
        lines_of(feature).front());
  }
  [&] { GTEST_SKIP() << "the device lacks " << feature; }();
  leave_check();
}

}  // namespace workbook::check
