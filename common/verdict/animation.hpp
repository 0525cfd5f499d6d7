/// \file
/// What a check that makes an animation and `workbook show` agree on.
#pragma once

namespace workbook {

/// The ungraded check of an exercise that has `animation = true` under `[show]`.
inline constexpr const char* kAnimationCheck = "AsAnAnimation";

}  // namespace workbook
