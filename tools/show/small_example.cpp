#include "show/small_example.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <utility>

#include "cli/launcher.hpp"
#include "cli/table.hpp"
#include "show/capture.hpp"
#include "show/commands.hpp"
#include "show/program_case.hpp"
#include "text/text.hpp"

namespace workbook {
namespace {

using Json = nlohmann::json;

constexpr std::size_t kExampleOutputLines = 100;
constexpr std::size_t kExampleCalls = 40;
constexpr std::size_t kExampleLaunches = 4;
constexpr std::size_t kBriefLines = 16;
constexpr char kNoLetter = 127;  // What a check fills a text with before the kernel writes it.

std::string number_text(const Json& value) {
  if (value.is_number_float())
    return fmt::format("{:.{}g}", value.get<double>(),
                       std::abs(value.get<double>()) < 1000 ? 4 : 7);
  if (value.is_null()) return "?";
  return value.is_string() ? value.get<std::string>() : value.dump();
}

std::string listed(const Json& values, const char* between) {
  std::string text;
  for (const Json& value : values) text += (text.empty() ? "" : between) + number_text(value);
  return text;
}

// An output starts as garbage, or as one value throughout.
bool is_blank(const Json& values) {
  const bool uniform = std::equal(values.begin() + 1, values.end(), values.begin());
  return uniform && (values.size() > 1 || values.front().is_null());
}

std::string cell_text(const Json& value, bool is_letter) {
  if (is_letter && value >= ' ' && value <= '~') return {value.get<char>()};
  if (is_letter && value == kNoLetter) return "□";
  return number_text(value);
}

std::size_t side_of(const Json& sides, std::size_t dimension, std::size_t otherwise = 1) {
  return dimension < sides.size() ? sides[dimension].get<std::size_t>() : otherwise;
}

// Each work-item's id of one kind, laid out as the NDRange is.
std::vector<Table::Row> id_rows(const Json& launch, const std::string& kind) {
  const Json& global = launch.at("global");
  std::vector<Table::Row> rows(side_of(global, 1));
  for (std::size_t y = 0; y < rows.size(); ++y) {
    for (std::size_t x = 0; x < side_of(global, 0); ++x) {
      Json id;
      for (std::size_t d = 0; d < std::min<std::size_t>(global.size(), 2); ++d) {
        const std::size_t at = d == 0 ? x : y;
        const std::size_t group = side_of(launch.at("local"), d);
        id.push_back(kind == "global"  ? at + side_of(launch.at("offset"), d, 0)
                     : kind == "local" ? at % group
                                       : at / group);
      }
      rows[y].cells.push_back(listed(id, ","));
    }
  }
  return rows;
}

class ExampleWriter {
 public:
  explicit ExampleWriter(const Display& display) : display_(display) {}

  std::string whole(const Json& record, const Exercise& exercise) {
    inputs(record);
    calls(record.at("calls"));
    const Json& launches = record.at("launches");
    for (std::size_t i = 0; i < std::min(launches.size(), kExampleLaunches); ++i)
      launch(launches[i], exercise.shows_ids);
    if (launches.size() > kExampleLaunches)
      text_ += pasteable("More launches follow. `workbook show` has them.\n\n");
    results(record, exercise);
    finish();
    const std::string output =
        display_.output(record.at("output").get<std::string>(), kExampleOutputLines);
    return text_ + (output.empty() ? display_.faint("It printed nothing.") + "\n" : output);
  }

  // Only what went in and what came out, or only the latter.
  std::string brief(const Json& record, const Exercise& exercise, bool with_inputs) {
    shows_inputs_ = with_inputs;
    if (with_inputs) inputs(record);
    const Json& launches = record.at("launches");
    if (!launches.empty() && !ends_on_host(record, exercise)) arrays(launches.back());
    results(record, exercise);
    return text_;
  }

  std::string one_launch(const Json& json) {
    launch(json, false);
    finish();
    return text_;
  }

 private:
  static bool ends_on_host(const Json& record, const Exercise& exercise) {
    const bool launched_by_check = record.at("calls").empty() && !record.at("launches").empty();
    return exercise.has_host_code() && !launched_by_check;
  }

  void inputs(const Json& record) {
    for (const Json& given : record.at("given")) value(given);
    for (const Json& input : record.at("inputs")) array(input, input.at("values"), "");
    end_rows();
  }

  void results(const Json& record, const Exercise& exercise) {
    if (ends_on_host(record, exercise)) {
      for (const Json& result : record.at("results"))
        array(result, result.at("actual"), ", in the end");
      end_rows();
    }
    for (const Json& returned : record.at("returned")) value(returned);
  }

  void finish() {
    if (!text_.empty() && !text_.ends_with("\n\n")) text_ += "\n";
    if (has_garbage_) text_ += display_.faint("? is garbage: nothing was written there.") + "\n\n";
  }

  void value(const Json& named) {
    const std::string text = printable(shorten(named.at("text").get<std::string>(), 2000));
    const std::string name = display_.bold(printable(named.at("name").get<std::string>()));
    text_ += contains(text, "\n")
                 ? fmt::format("{}:\n{}\n\n", name, text.substr(text.starts_with('\n') ? 1 : 0))
                 : fmt::format("{}: {}\n", name, text);
  }

  // Arrays of one row that follow each other and are equally long share a table, so that they line up.
  void array(const Json& about, const Json& values, const char* when) {
    const Json& shape = about.at("shape");
    const std::string name = printable(about.at("name").get<std::string>()) + when;
    const std::size_t lanes = about.at("lanes");
    const std::size_t row_length = std::max<std::size_t>(side_of(shape, 0), 1) * lanes;
    Table table{.group_width = lanes > 1 ? lanes : 0,
                .group_height = shape.size() > 2 ? side_of(shape, 1) : 0};
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (i % row_length == 0) table.rows.emplace_back();
      table.rows.back().cells.push_back(cell_text(values[i], about.value("type", "") == "char"));
      has_garbage_ = has_garbage_ || values[i].is_null();
    }
    if (shape.size() == 1 && lanes == 1 && table.rows.size() == 1) {
      if (!rows_.empty() && rows_.front().cells.size() != values.size()) end_rows();
      rows_.push_back({name, table.rows.front().cells});
    } else {
      end_rows();
      text_ += fmt::format("{} ({})\n{}\n", display_.bold(name), listed(shape, "×"),
                           table_text(table, display_.columns()));
    }
  }

  // Lines divide the arrays that have an element for each of the launch's work-items.
  void end_rows() {
    if (rows_.empty()) return;
    const std::size_t length = rows_.front().cells.size();
    Table table{{{"index"}},
                group_ > 1 && length <= items_ && length + group_ > items_ ? group_ : 0};
    for (std::size_t i = 0; i < length; ++i)
      table.rows[0].cells.push_back(display_.faint(std::to_string(i)));
    table.rows.insert(table.rows.end(), rows_.begin(), rows_.end());
    rows_.clear();
    text_ += table_text(table, display_.columns()) + "\n";
  }

  void calls(const Json& all) {
    std::vector<std::string> lines;
    for (const Json& call : all) {
      const std::string error = call.at("error");
      const std::string line = fmt::format(
          "  {:>9}  {}{}\n", call.at("line") == 0 ? "" : "line " + call.at("line").dump(),
          call.at("name").get<std::string>(), error.empty() ? "" : " → " + error);
      // opencl.hpp makes many calls that its user never wrote.
      const bool noise =
          error.empty() && all.size() > kExampleCalls / 2 &&
          (contains(line, "clRetain") || contains(line, "clRelease") || contains(line, "Info"));
      if (!noise) lines.push_back(line);
    }
    if (lines.empty()) return;
    text_ += display_.bold("Its calls") +
             (lines.size() < all.size() ? ", without queries, retains and releases\n" : "\n");
    for (std::size_t i = 0; i < std::min(lines.size(), kExampleCalls); ++i) text_ += lines[i];
    text_ += lines.size() > kExampleCalls ? "          …\n\n" : "\n";
  }

  void ids(const Json& launch) {
    const Json& local = launch.at("local");
    const bool flat = launch.at("global").size() == 1;
    Table table{.group_width = side_of(local, 0, 0),
                .group_height = flat ? 0 : side_of(local, 1, 0)};
    for (const std::string kind : {"global", "local", "group"}) {
      if (local.is_null() && kind != "global") break;
      if (flat) {
        table.rows.push_back({kind + " id", id_rows(launch, kind).front().cells});
      } else {
        table.rows = id_rows(launch, kind);
        text_ += fmt::format("{} as x,y\n{}\n", display_.bold(kind + " id"),
                             table_text(table, display_.columns()));
      }
    }
    if (flat) text_ += table_text(table, display_.columns()) + "\n";
  }

  void launch(const Json& launch, bool shows_ids) {
    const Json& local = launch.at("local");
    const std::string items = listed(launch.at("global"), "×");
    std::string line =
        fmt::format("The kernel {} runs as {} work-item{}, in groups {}",
                    launch.at("kernel").get<std::string>(), items, items == "1" ? "" : "s",
                    local.is_null() ? "that the driver picks" : "of " + listed(local, "×"));
    if (listed(launch.at("offset"), "").find_first_not_of('0') != std::string::npos)
      line += ", from offset " + listed(launch.at("offset"), ",");
    const char* between = ", with ";
    for (const Json& argument : launch.at("arguments")) {
      if (argument.at("space") != "private" || argument.at("before").is_null()) continue;
      line +=
          fmt::format("{}{}={}", std::exchange(between, ", "),
                      argument.at("name").get<std::string>(), listed(argument.at("before"), ","));
    }
    text_ += display_.prose(printable(line) + ".") + "\n";
    if (shows_ids) ids(launch);
    arrays(launch);
  }

  void argument_array(const Json& argument, bool after) {
    const Json& before = argument.at("before");
    if (argument.at("space") == "private" || before.empty()) return;
    const bool written = argument.at("read_only") == false && !argument.at("after").is_null();
    const bool is_input = !written || !is_blank(before);
    if (!after && is_input && shows_inputs_) array(argument, before, written ? ", before" : "");
    if (after && written) array(argument, argument.at("after"), is_input ? ", after" : "");
  }

  void arrays(const Json& launch) {
    items_ = side_of(launch.at("global"), 0);
    group_ = launch.at("global").size() == 1 ? side_of(launch.at("local"), 0, 0) : 0;
    for (const bool after : {false, true}) {
      for (const Json& argument : launch.at("arguments")) argument_array(argument, after);
    }
    end_rows();
    items_ = group_ = 0;
  }

  const Display& display_;
  std::string text_;
  std::vector<Table::Row> rows_;
  std::size_t items_ = 0;  // Of the launch whose arrays are being written.
  std::size_t group_ = 0;
  bool shows_inputs_ = true;
  bool has_garbage_ = false;
};

}  // namespace

Example example_of(Engine& engine, const Request& request, const Options& options,
                   const Display& display) {
  const Exercise& exercise = *request.exercise;
  if (exercise.program) return program_example(engine, request, options, display);
  Capture capture(engine, request, options);
  // The tracer runs the work-items in order, so that their prints are too, and survives stray writes.
  const std::vector<CaseRecord> records = best_first(
      capture.record_cases(options.device.empty() ? Cases::small_traced : Cases::small_as_written),
      exercise);
  if (capture.obstacle())
    return {fmt::format("{} cannot run yet.\n\n{}", display.bold(exercise.id),
                        display.finding(*capture.obstacle(), request.answer))};
  if (records.empty())
    return {fmt::format("{} did nothing that can be shown.\n", display.bold(exercise.id)), true};

  const CaseRecord& record = records.front();
  std::string text = fmt::format(
      "{}   {}\n{}\n\n{}", display.bold(exercise.id), display.faint(printable(record.name)),
      display.faint(
          pasteable("A small example. If another case fails, `workbook show` draws that one.")),
      ExampleWriter(display).whole(capture.details(record), exercise));
  if (record.finding && stage_of(record.finding->kind) == Stage::ending)
    text +=
        "\nIt did not reach its end:\n" + display.prose(printable(record.finding->message), "  ");
  return {text, true};
}

std::string made_by(Engine& engine, const Request& request, const Options& options,
                    const Display& display) {
  const Exercise& exercise = *request.exercise;
  if (exercise.program) return "";
  Capture capture(engine, request, options);
  // The first check has the plain cases, but the chosen example may be in any.
  std::vector<std::string> checks;
  if (exercise.example.empty()) checks = {exercise.checks.front().name};
  const std::vector<CaseRecord> records = best_first(
      capture.record_cases(options.device.empty() ? Cases::small_traced : Cases::small_as_written,
                           checks),
      exercise);
  if (records.empty() || capture.obstacle()) return "";
  const Json record = contents_of(records.front());
  std::string arrays = ExampleWriter(display).brief(record, exercise, true);
  if (lines_of(arrays).size() > kBriefLines)
    arrays = ExampleWriter(display).brief(record, exercise, false);
  std::vector<std::string_view> lines = lines_of(arrays);
  while (!lines.empty() && lines.back().empty()) lines.pop_back();
  if (lines.empty()) return "";
  const std::string& name = records.front().name;
  std::string text = fmt::format("\n{}{}\n", display.bold("What your code made"),
                                 name.empty() ? "" : "   " + display.faint(printable(name)));
  for (std::size_t i = 0; i < std::min(lines.size(), kBriefLines); ++i)
    text += fmt::format("{}\n", lines[i]);
  if (lines.size() > kBriefLines) text += "  …\n";
  if (exercise.on_photograph || exercise.animated) {
    text +=
        pasteable(fmt::format("`workbook show {}` {}.\n", exercise.id,
                              exercise.animated ? "plays its film" : "runs it on a photograph"));
  }
  return text;
}

std::string launch_text(const Json& launch, const Display& display) {
  return ExampleWriter(display).one_launch(launch);
}

int run_example(Engine& engine, const Call& call) {
  const Example example = example_of(engine, one_request(engine, call), call.options, Display());
  fmt::print("{}", example.text);
  return example.ran ? 0 : kExitFailed;
}

}  // namespace workbook
