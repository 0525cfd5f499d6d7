#include "cli/requests.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "engine/progress.hpp"

namespace workbook {
namespace {

const Exercise& exercise_of(const Course& course, const fs::path& file) {
  try {
    return *course.named(to_text(file.stem())).front();
  } catch (const UsageError& error) {
    throw UsageError(std::string(error.what()) +
                     "\nTo check a program of your own, build it with -g, and run:\n"
                     "    workbook sanitize -- ./PROGRAM");
  }
}

// The program that has this file: the one in whose folder it lies, or else the only one. Or null.
const Exercise* take_program(const Course& course, const fs::path& file, AnswerFinder& finder) {
  const std::string path = to_text(fs::canonical(file));
  std::map<const Exercise*, fs::path> folders;
  for (const Exercise& exercise : course.exercises) {
    for (const std::string& name : exercise.files) {
      if (exercise.program && path.ends_with("/" + name))
        folders[&exercise] = to_path(path.substr(0, path.size() - name.size() - 1));
    }
  }
  const bool is_ordinary = course.exercise_with_file(to_text(file.filename())) != nullptr;
  for (const auto& [exercise, folder] : folders) {
    if (id_for_folder(to_text(folder.filename())) != exercise->id &&
        (folders.size() > 1 || is_ordinary))
      continue;
    finder.insist_on_folder(*exercise, folder);
    return exercise;
  }
  if (folders.empty() || is_ordinary) return nullptr;
  throw UsageError(fmt::format("several exercises have a file {}. Name one, and give --answers.",
                               to_text(file.filename())));
}

// Points the finder at an answer file, and at its partner if that lies beside it.
std::string take_file(const Course& course, const fs::path& file, AnswerFinder& finder) {
  if (!fs::is_regular_file(file))
    throw UsageError(fmt::format("there is no file {}", to_text(file)));
  if (const Exercise* program = take_program(course, file, finder)) return program->id;
  const Exercise& exercise = exercise_of(course, file);
  if (std::find(exercise.files.begin(), exercise.files.end(), to_text(file.filename())) ==
      exercise.files.end()) {
    throw UsageError(fmt::format("{} is not an answer file; that of {} is {}", to_text(file),
                                 exercise.id, exercise.files.front()));
  }
  for (const std::string& name : exercise.files) {
    const fs::path part = file.parent_path() / name;
    if (fs::is_regular_file(part)) finder.insist_on(name, AnswerFinder::Candidate{part, part});
  }
  return exercise.id;
}

}  // namespace

std::vector<Request> requests_for(const Course& course, const Call& call) {
  AnswerFinder finder = finder_for(course, call.answers);
  std::vector<std::string> names;
  for (const std::string& what : call.what) {
    fs::path path = to_path(what);
    if (path.has_extension() && !fs::is_directory(path)) {
      names.push_back(take_file(course, path, finder));
      continue;
    }
    // A folder, as the shell completes it: chapters/06-pooling/ or chapters/06-pooling/01-max_pool.
    if (fs::is_directory(path)) path = fs::canonical(path);
    const std::string name = to_text(path.filename());
    const std::string unnumbered = name.substr(name.find('-') + 1);
    names.push_back(course.find(unnumbered) != nullptr ? unnumbered : name.empty() ? what : name);
  }
  std::vector<Request> requests;
  for (const Exercise* exercise : course.named(names))
    requests.push_back({exercise, finder.find(*exercise)});
  return requests;
}

Request one_request(Engine& engine, const Call& call) {
  if (call.what.empty()) {
    const std::vector<Request> own = own_answers(engine);
    const Exercise& current = *own[current_exercise(own, progress_of(engine, own))].exercise;
    return requests_for(engine.course(), {{current.id}, call.answers}).front();
  }
  const std::vector<Request> requests = requests_for(engine.course(), call);
  if (requests.size() == 1) return requests.front();
  std::string ids;
  for (const Request& request : requests) ids += (ids.empty() ? "" : ", ") + request.exercise->id;
  throw UsageError(fmt::format("name one exercise: {}", ids));
}

Verdict verdict_for(Engine& engine, const Request& request, const Call& call) {
  if (call.counts_as_progress()) return own_verdict(engine, request);
  Options options = call.options;
  options.run_skeletons = true;
  return engine.judge(request, options);
}

}  // namespace workbook
