/// \file
/// What `workbook try` and its check program agree on. They exchange files in the kernel's folder.
#pragma once

namespace workbook::playground {

inline constexpr const char* kProgram = "workbook_try";
inline constexpr const char* kSuite = "Playground";
inline constexpr const char* kCheck = "RunsTheKernel";

/// JSON: the kernel file's `stem`; `kernel`, `global`, `local` and `options` as they were typed; and
/// `arguments`. Each of those has the `word` that was typed. For `NAME=@FILE` it also has a `file`
/// in the folder. That is text or, if there are a `width` and a `height`, three bytes for each pixel.
inline constexpr const char* kRequestFile = "request";

/// JSON: either `wrong_call`, a message; or the `launch` with its arguments as text, `notes`, and
/// `pictures`. Each of those has a `name`, a `file`, a `width`, a `height`, and `is_result`.
inline constexpr const char* kResponseFile = "response";

/// Of one argument. docs/student/commands.md states it.
inline constexpr int kMostElements = 1 << 22;

}  // namespace workbook::playground
