/// \file
/// A finding: one thing that is wrong with an answer. Its meaning is data, a rule and its fields,
/// and its sentences come from wording/.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace workbook {

/// What kind of mistake a finding shows. The names appear in JSON, so they never change.
enum class Kind {
  machine,
  bad_file,
  encoding,
  build_error,
  wrong_signature,
  opencl_error,
  wrong_argument,
  portability,
  out_of_bounds,
  access_flags,
  data_race,
  barrier_divergence,
  uninitialised,
  missing_wait,
  missing_dependency,
  missing_flush,
  mapping,
  deadlock,
  extra_release,
  use_after_release,
  exception,
  crash,
  early_exit,
  timeout,
  memory_limit,
  output_limit,
  task_not_done,
  input_changed,
  wrong_value,
  check_failed,
  over_budget,
  needless_wait,
  leak,
};

/// How far an answer got before a finding of some kind.
enum class Stage {
  build,     ///< It cannot be run.
  detector,  ///< A detector saw the cause.
  ending,    ///< The run ended badly.
  result,    ///< The result is wrong.
  cost,      ///< The result is right, but not reached as the task asks.
};

/// What a finding does to the score. score.hpp has the prices.
enum class Severity {
  wrong_output,  ///< Its check earns nothing. It has no price beyond that.
  untidy,        ///< A leak, a needless wait, or a limit that only some devices have.
  undefined,     ///< Undefined behaviour.
  not_done,      ///< The work was not done as the task says.
  topic,         ///< The exercise is about this mistake.
};

std::string_view name_of(Kind kind);
std::optional<Kind> kind_named(std::string_view name);
std::string_view name_of(Severity severity);
Stage stage_of(Kind kind);
/// Whether a finding of kind `a` is nearer to the cause than one of kind `b`, and so is shown first.
bool comes_before(Kind a, Kind b);

/// A value that the sentences of a rule can name.
struct Field {
  std::string name;
  std::string value;

  /// With no text, it only switches on the lines of a message that name it.
  Field(std::string_view field_name, std::string_view text) : name(field_name), value(text) {}
  template <typename Number, typename = std::enable_if_t<std::is_integral_v<Number>>>
  Field(std::string_view field_name, Number number) : Field(field_name, std::to_string(number)) {}
};

using Fields = std::vector<Field>;

struct Finding {
  Kind kind = Kind::check_failed;
  /// What happened, on the first line. Details and advice follow on further lines.
  std::string message{};
  std::string file{};   ///< The answer file's name, if the finding has a place.
  int line = 0;         ///< From 1; 0 if not known.
  std::string input{};  ///< The case that was running: "input 5×2, groups of 4×4".
  /// The host call stack, from which the engine works out `file` and `line`.
  std::vector<std::uint64_t> frames{};
  std::string check{};  ///< The check that found it, in a verdict.
  std::string rule{};   ///< Empty if an exercise's own check has worded it.
  Fields fields{};
  std::optional<unsigned> seed{};  ///< If the case has data that come from it.
  bool is_topic = false;           ///< The exercise's manifest names it under `about`.

  /// The value of a field, or "".
  [[nodiscard]] std::string field(std::string_view name) const;
};

/// The finding of a rule in wording/, with its message. Throws std::logic_error if there is no such
/// rule, or if a field that it needs is missing.
Finding finding_for(std::string_view rule, Fields fields = {}, std::string file = {}, int line = 0);

/// The same finding, placed at a call of the host code.
Finding at_call(Finding finding, std::vector<std::uint64_t> frames);

/// Its rule's id or, if it has no rule, its kind's name. An id never changes.
std::string id_of(const Finding& finding);
Severity severity_of(const Finding& finding);
/// The mistake in a few words, with nothing of this one case: "a buffer is never released".
std::string_view title_of(const Finding& finding);
/// Its input, and its seed if it has one: "input 5×2, groups of 4×4, seed 7".
std::string case_of(const Finding& finding);

}  // namespace workbook
