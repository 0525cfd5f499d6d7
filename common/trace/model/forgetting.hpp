/// \file
/// Keeps the model's size flat in a program that runs for long.
#pragma once

#include "trace/model/model.hpp"

namespace workbook::trace {

/// Removes the commands that have ended and the objects that have been released, unless they are
/// among the latest `recent` objects or something may still need them. The strict device holds on to
/// all objects, so it cannot be used with this.
void forget_old(Model& model, std::size_t recent);

}  // namespace workbook::trace
