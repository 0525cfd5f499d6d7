/// \file
/// Case records: what happened in each case, written down for `workbook run`, `show` and `debug`.
///
/// Nothing is written unless the engine asks for it. Each line of the file is a key, a space and a
/// JSON value, which belongs to the latest `begin`.
///
/// | Key | Value |
/// |---|---|
/// | `begin`, `case`, `sizes` | the check and the case's number; its name; how large it is |
/// | `given`, `inputs`, `returned`, `results` | what went in and came out, and what was expected |
/// | `launches` | a kernel's NDRange, its arguments before and after, its trace and its traffic |
/// | `costly` | the launch and the line's accesses that a missed budget of traffic blames |
/// | `rereads` | for a missed budget of reads: the launch, the line, and how often elements are read |
/// | `calls`, `commands` | the host's OpenCL calls; the commands, with those that come before each |
/// | `missing`, `needless` | two commands that should be ordered and are not; the reverse |
/// | `animation`, `view` | the frames of a film; the data of an exercise's own view |
/// | `finding` | the first one |
#pragma once

#include <fmt/format.h>

#include <functional>
#include <string>
#include <vector>

#include "check/data.hpp"
#include "trace/kernel/traffic.hpp"
#include "trace/recorder.hpp"

namespace workbook::check {

/// A grey photograph with values from 0 to 255, for a check named OnAPhotograph. That check is
/// never graded: `workbook show` runs it, and draws its result.
Grid<float> photograph();

/// For a kernel of one dimension. `workbook show` folds its result into rows again.
inline Grid<float> as_one_row(const Grid<float>& grid) {
  return {{grid.shape.count()}, grid.values};
}

namespace case_record {

/// Whether case records are being written. A finding then ends neither its case nor its check.
bool wanted();

/// Cases are counted from 1 in each check, and what comes before the first is number 0.
void begin(const std::string& check, int number);
void end();
void describe(const std::string& description);
void note_finding(const Finding& finding);

/// The shapes of the next launch's arguments, which OpenCL does not know.
void expect_shapes(std::vector<Shape> shapes);
void note_launch(const trace::Command& launch);
/// A budget of traffic is missed, most of all at this one of the trace's sites.
void note_costly(const trace::Trace& trace, std::size_t site);
/// A budget of reads is missed by a group that reads so, most of all on this line.
void note_rereads(const trace::Trace& trace, int line, const std::vector<trace::Reuse>& arrays);
void note_calls(const trace::Recording& recording);
/// `second` should wait for `first` and does not, or does and should not.
void note_edge(const trace::Command& first, const trace::Command& second, bool missing);

/// `role` is "given" or "returned".
void note_value(const char* role, std::string_view name, std::string_view text);
void note_input(const std::string& name, Shape shape,
                const std::function<double(std::size_t)>& value_at);

struct Compared {
  double actual = 0;
  double expected = 0;
  bool garbage = false;
  bool right = false;
};

/// A grid with `lanes` values to each of its cells.
void note_result(const std::string& name, Shape shape, int lanes,
                 const std::function<Compared(std::size_t)>& value_at);

}  // namespace case_record

/// Lets `run` and `show` display a number or a text that the answer returned.
template <typename T>
void show_output(std::string_view name, const T& value) {
  case_record::note_value("returned", name, fmt::format("{}", value));
}

/// Lets `run` and `show` display data that reaches no kernel as an argument.
template <typename T>
void show_input(const std::string& name, const Grid<T>& grid) {
  case_record::note_input(name, grid.shape, [&](std::size_t i) { return grid.values[i]; });
}

inline void show_input(std::string_view name, std::string_view text) {
  case_record::note_value("given", name, text);
}

template <typename T>
void show_input(const std::string& name, const std::vector<T>& values) {
  show_input(name, Grid<T>({static_cast<int>(values.size())}, values));
}

}  // namespace workbook::check
