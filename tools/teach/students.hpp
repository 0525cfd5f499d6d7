/// \file
/// The class: each submission once, with who made it, how late it was, and what is to be marked.
#pragma once

#include "engine/engine.hpp"
#include "teach/intake/assignment.hpp"
#include "teach/intake/roster.hpp"
#include "teach/lateness.hpp"
#include "teach/marking/marker.hpp"

namespace workbook {

/// A student's answer to one exercise.
struct Work {
  std::map<std::string, HandedFile> files{};  ///< By the answer file's name.
  std::string key{};                          ///< Of its verdict; empty if there is nothing to run.
  std::optional<Finding> problem{};           ///< Why it fails without being run.
  std::string undecided{};                    ///< Why it gets no score until a human has looked.
};

struct Student {
  std::string label{};  ///< "Okafor, Ada (48213)". No two are alike.
  std::string slug{};   ///< The same, as a file's name.
  std::vector<Person> people{};
  std::vector<Person> enrolled{};  ///< Each of them as the roster has them, or empty.
  bool handed_in = true;
  Lateness lateness{};
  std::vector<Work> work{};           ///< One for each of the assignment's exercises.
  std::vector<std::string> doubts{};  ///< What a human should look at.
};

struct Class {
  Site site = Site::none;
  std::vector<Student> students{};
  std::vector<std::string> doubts{};  ///< Those about nobody in particular.
  std::vector<Paper> papers{};        ///< The distinct answers.
};

/// What the class is put together from.
struct Enrolment {
  const Engine& engine;
  const Assignment& assignment;
  const std::optional<Roster>& roster;
  const Store& store;
  std::function<std::string(const Paper&)> key_of;
};

/// Those on the roster who handed in nothing are among the students.
/// Throws std::runtime_error if a name in the course file fits two of them.
Class form_class(Download download, const Enrolment& enrolment);

}  // namespace workbook
