/// \file
/// Most of a kernel's first build is PoCL loading its built-in functions. The compile server has done
/// that already, and compiles a source into the kernel cache of whoever asks. That process then
/// builds the source as always, and finds it there. So no verdict depends on the server.
#pragma once

#include <string>

namespace workbook::check {

/// Asks the server that the environment names, if there is one. Any thread may call it.
void precompile(const std::string& source, const std::string& options);

}  // namespace workbook::check
