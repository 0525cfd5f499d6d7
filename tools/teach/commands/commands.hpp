/// \file
/// What the instructor's commands do. Each returns the exit code.
#pragma once

#include "engine/engine.hpp"
#include "teach/calls.hpp"

namespace workbook {

int grade_class(Engine& engine, const GradeCall& call);
int make_handout(const Engine& engine, const MakeCall& call);
int make_autograder(const Engine& engine, const MakeCall& call);
int make_sample(const Engine& engine, const MakeCall& call);

}  // namespace workbook
