/// \file
/// The commands that look after a student's machine and files. Each returns the exit code.
#pragma once

#include <string>

#include "cli/exit_code.hpp"
#include "cli/requests.hpp"

namespace workbook {

int run_doctor(const Installation& installation, const Options& options);
int init_folder(const Course& course, const std::string& folder);
/// Takes a newer workbook's lessons and skeletons into the student's folder, if there is one.
void refresh_folder(const Course& course);
int update_checkout(const Course& course);
int new_project(const Installation& installation, const std::string& folder);
int pack_answers(Engine& engine, const Call& call, const std::string& zip);

}  // namespace workbook
