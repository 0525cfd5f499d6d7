#include "check/case_record.hpp"

#include <algorithm>
#include <fstream>
#include <utility>

#include "check/case_record_json.hpp"
#include "check/check.hpp"
#include "check/session.hpp"
#include "check/view.hpp"
#include "os/os.hpp"
#include "trace/model/heap.hpp"

namespace workbook::check {
namespace case_record {
namespace {

struct CaseState {
  std::vector<Shape> shapes{};
  std::size_t first_command = 0;
  std::vector<const trace::Trace*> launches{};
  bool has_calls = false;
  bool has_finding = false;
};

CaseState& current_case() {
  static CaseState current;
  return current;
}

// At once, so that all that came before a crash survives it.
void write_line(std::string_view key, std::string_view json) {
  const trace::RunningScope ours(trace::Running::other);
  static std::ofstream file(to_path(os::environment(setting::kCaseRecords)),
                            std::ios::binary | std::ios::app);
  file << key << ' ' << json << std::endl;
}

// The part of a grid that is small enough to keep, around the cell `centre`.
struct Window {
  Index corner{};
  Shape shape{};

  Window(Shape whole, int centre) : shape(whole) {
    if (whole.count() <= kMostValues) return;
    const int rows = std::max(whole.height, 1);
    const int side = whole.height > 0 ? 64 : 1024;
    shape = {std::min(whole.width, side), std::min(whole.height, side), std::min(whole.depth, 1)};
    const auto start = [](int at, int size, int all) {
      return std::clamp(at - size / 2, 0, all - size);
    };
    corner = {start(centre % whole.width, shape.width, whole.width),
              start(centre / whole.width % rows, std::max(shape.height, 1), rows),
              centre / whole.width / rows};
  }

  [[nodiscard]] std::size_t cell_in(Shape whole, std::size_t i) const {
    const std::size_t row = corner.z * std::max(whole.height, 1) + corner.y + i / shape.width;
    return row * whole.width + corner.x + i % shape.width;
  }
};

}  // namespace

bool wanted() {
  static const bool asked = !os::environment(setting::kCaseRecords).empty();
  return asked;
}

void write(std::string_view key, const Json& value) {
  if (wanted()) write_line(key, value.dump(-1, ' ', false, Json::error_handler_t::replace));
}

void begin(const std::string& check, int number) {
  if (!wanted()) return;
  current_case() = {.first_command = trace::command_count()};
  write("begin", {{"check", check}, {"number", number}});
  fmt::print("{}", kCaseMark);
}

void end() {
  if (!std::exchange(current_case().has_calls, false)) return;
  const std::size_t last =
      std::min(trace::command_count(), current_case().first_command + kMostCommands);
  for (std::size_t id = current_case().first_command; id < last; ++id) {
    const trace::Command& command = trace::command_at(id);
    write("commands", command_json(command, current_case().first_command, kMostCommands));
    for (const std::size_t other : command.unordered)
      note_edge(trace::command_at(other), command, true);
  }
}

void describe(const std::string& description) {
  if (wanted()) write("case", description);
}

void note_finding(const Finding& finding) {
  if (wanted() && !std::exchange(current_case().has_finding, true))
    write_line("finding", to_json(ReportEntry{.finding = finding}));
}

void expect_shapes(std::vector<Shape> shapes) {
  current_case().shapes = std::move(shapes);
}

void note_launch(const trace::Command& launch) {
  if (current_case().launches.size() == kMostLaunches) return;
  current_case().launches.push_back(launch.trace.get());
  std::size_t largest = 0;
  for (const trace::ArgumentState& argument : launch.arguments) {
    const std::size_t element = trace::size_of_type(argument.parameter.type);
    largest = std::max(largest, argument.bytes / (element != 0 ? element : 16));
  }
  const auto product = [](const trace::Ids& ids) { return ids[0] * ids[1] * ids[2]; };
  write("sizes",
        {{"values", largest}, {"items", product(launch.global)}, {"group", product(launch.local)}});
  write("launches", launch_json(launch, std::exchange(current_case().shapes, {})));
}

void note_costly(const trace::Trace& trace, std::size_t site) {
  const auto& launches = current_case().launches;
  const auto launch = std::find(launches.begin(), launches.end(), &trace);
  if (launch == launches.end()) return;
  write("costly", {{"launch", launch - launches.begin()}, {"site", site}});
}

void note_rereads(const trace::Trace& trace, int line, const std::vector<trace::Reuse>& arrays) {
  const auto& launches = current_case().launches;
  const auto launch = std::find(launches.begin(), launches.end(), &trace);
  if (launch == launches.end()) return;
  Json rows = Json::array();
  for (const trace::Reuse& reuse : arrays) {
    rows.push_back({{"name", title_of(trace.arrays[reuse.array])},
                    {"reads", reuse.reads},
                    {"elements", reuse.elements},
                    {"fewest", reuse.fewest},
                    {"most", reuse.most}});
  }
  write("rereads", {{"launch", launch - launches.begin()}, {"line", line}, {"arrays", rows}});
}

void note_calls(const trace::Recording& recording) {
  if (!wanted()) return;
  current_case().has_calls = true;
  for (std::size_t i = 0; i < std::min(recording.calls.size(), kMostCalls); ++i) {
    const auto& call = recording.calls[i];
    write("calls", {{"name", call.name},
                    {"error", call.code == CL_SUCCESS ? "" : ocl::error_name(call.code)},
                    {"commands", {call.commands.begin, call.commands.end}},
                    {"saw", call.saw},
                    {"frames", call.frames}});
  }
}

void note_edge(const trace::Command& first, const trace::Command& second, bool missing) {
  write(missing ? "missing" : "needless", {first.id, second.id});
}

void note_value(const char* role, std::string_view name, std::string_view text) {
  write(role, {{"name", name}, {"text", text}});
}

void note_input(const std::string& name, Shape shape,
                const std::function<double(std::size_t)>& value_at) {
  if (!wanted() || shape.count() > kMostValues) return;
  Json values = Json::array();
  for (int i = 0; i < shape.count(); ++i) values.push_back(number_json(value_at(i)));
  write(
      "inputs",
      {{"name", name}, {"shape", shape_json(shape)}, {"lanes", 1}, {"values", std::move(values)}});
}

void note_result(const std::string& name, Shape shape, int lanes,
                 const std::function<Compared(std::size_t)>& value_at) {
  if (!wanted() || shape.count() == 0) return;
  int first_wrong = 0;
  while (first_wrong < shape.count() * lanes && value_at(first_wrong).right) ++first_wrong;
  const Window window(shape, first_wrong / lanes % shape.count());
  Json actual = Json::array();
  Json expected = Json::array();
  std::vector<std::size_t> wrong;
  for (std::size_t i = 0; i < static_cast<std::size_t>(window.shape.count()) * lanes; ++i) {
    const Compared value = value_at(window.cell_in(shape, i / lanes) * lanes + i % lanes);
    actual.push_back(value.garbage ? Json() : number_json(value.actual));
    expected.push_back(number_json(value.expected));
    if (!value.right) wrong.push_back(i);
  }
  write("sizes", {{"values", shape.count()}, {"items", 0}, {"group", 0}});
  write("results", {{"name", name},
                    {"whole", shape_json(shape)},
                    {"corner", {window.corner.x, window.corner.y, window.corner.z}},
                    {"shape", shape_json(window.shape)},
                    {"lanes", lanes},
                    {"actual", std::move(actual)},
                    {"expected", std::move(expected)},
                    {"wrong", wrong}});
}

}  // namespace case_record

void show_in_view(const nlohmann::json& data) {
  case_record::write("view", data);
}

Grid<float> photograph() {
  const std::string file = os::environment(setting::kPhotograph);
  if (file.empty()) leave_check();
  const std::string bytes = read_file(to_path(file));
  Grid<float> grid({kPhotographSide, kPhotographSide});
  for (std::size_t i = 0; i < grid.values.size(); ++i)
    grid.values[i] = static_cast<unsigned char>(bytes.at(i));
  return grid;
}

}  // namespace workbook::check
