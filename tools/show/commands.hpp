/// \file
/// The commands that show what an answer does. Each returns the exit code.
#pragma once

#include "cli/exit_code.hpp"
#include "cli/requests.hpp"

namespace workbook {

int run_example(Engine& engine, const Call& call);
int show_picture(Engine& engine, const Call& call);
int debug_answer(Engine& engine, const Call& call);

}  // namespace workbook
