// A sampler repeats the image without normalised coordinates. Some drivers return an error, and on
// the others it is undefined which pixel is read.
#include "trace/rules/rule.hpp"

namespace workbook::trace {
namespace {

class SamplerMode : public HostRule {
 public:
  using HostRule::HostRule;

  void before_clCreateSampler(cl_context /*context*/, cl_bool normalised,
                              cl_addressing_mode addressing, cl_filter_mode /*filter*/) override {
    const bool mirrored = addressing == CL_ADDRESS_MIRRORED_REPEAT;
    if (normalised != CL_FALSE || (addressing != CL_ADDRESS_REPEAT && !mirrored)) return;
    reject(CL_INVALID_VALUE, "sampler-repeat-not-normalised",
           {{"mode", mirrored ? "CL_ADDRESS_MIRRORED_REPEAT" : "CL_ADDRESS_REPEAT"}});
  }
};

}  // namespace

HostRule* new_sampler_mode_rule(const RuleContext& context) {
  return new SamplerMode(context);
}

}  // namespace workbook::trace
