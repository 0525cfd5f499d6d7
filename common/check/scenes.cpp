#include "check/scenes.hpp"

#include <algorithm>
#include <fstream>
#include <utility>

#include "check/animation.hpp"
#include "check/check.hpp"
#include "check/scene_json.hpp"
#include "check/session.hpp"
#include "os/os.hpp"
#include "trace/model/heap.hpp"

namespace workbook::check {
namespace scenes {
namespace {

// An answer may make calls in a loop that never ends.
constexpr std::size_t kMostCalls = 300;
constexpr std::size_t kMostCommands = 100;
constexpr std::size_t kMostLaunches = 12;

struct Scene {
  std::vector<Shape> shapes{};
  std::size_t first_command = 0;
  std::vector<const trace::Trace*> launches{};
  bool has_calls = false;
  bool has_finding = false;
};

Scene& scene() {
  static Scene current;
  return current;
}

// At once, so that all that came before a crash survives it.
void write(std::string_view key, std::string_view json) {
  if (!wanted()) return;
  const trace::RunningScope ours(trace::Running::other);
  static std::ofstream file(to_path(os::environment(setting::kScenes)),
                            std::ios::binary | std::ios::app);
  file << key << ' ' << json << std::endl;
}

std::string command_json(const trace::Command& command) {
  std::vector<std::size_t> past;
  for (std::size_t id = scene().first_command; id < scene().first_command + kMostCommands; ++id) {
    if (command.past.contains(id)) past.push_back(id);
  }
  return fmt::format(
      R"({{"id":{},"name":{},"queue":"{}","in_order":{},"bytes":{},"ran":{},"wait_list":{},)"
      R"("past":{},"frames":{}}})",
      command.id, json_string(command.name),
      command.queue != nullptr ? fmt::format("{}", static_cast<const void*>(command.queue)) : "",
      command.in_order, command.bytes, command.ran, list_json(command.wait_list), list_json(past),
      list_json(command.frames));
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
  static const bool asked = !os::environment(setting::kScenes).empty();
  return asked;
}

void begin(const std::string& check, int number) {
  if (!wanted()) return;
  scene() = {.first_command = trace::command_count()};
  write("scene", fmt::format(R"({{"check":"{}","number":{}}})", check, number));
  fmt::print("{}", kSceneMark);
}

void end() {
  if (!std::exchange(scene().has_calls, false)) return;
  const std::size_t last = std::min(trace::command_count(), scene().first_command + kMostCommands);
  for (std::size_t id = scene().first_command; id < last; ++id) {
    const trace::Command& command = trace::command_at(id);
    write("commands", command_json(command));
    for (const std::size_t other : command.unordered)
      note_edge(trace::command_at(other), command, true);
  }
}

void describe(const std::string& description) {
  if (wanted()) write("case", json_string(description));
}

void note_finding(const Finding& finding) {
  if (wanted() && !std::exchange(scene().has_finding, true))
    write("finding", to_json(ReportEntry{.finding = finding}));
}

void expect_shapes(std::vector<Shape> shapes) {
  scene().shapes = std::move(shapes);
}

void note_launch(const trace::Command& launch) {
  if (scene().launches.size() == kMostLaunches) return;
  scene().launches.push_back(launch.trace.get());
  std::size_t largest = 0;
  for (const trace::ArgumentState& argument : launch.arguments) {
    const std::size_t element = trace::size_of_type(argument.parameter.type);
    largest = std::max(largest, argument.bytes / (element != 0 ? element : 16));
  }
  const auto product = [](const trace::Ids& ids) { return ids[0] * ids[1] * ids[2]; };
  write("sizes", fmt::format(R"({{"values":{},"items":{},"group":{}}})", largest,
                             product(launch.global), product(launch.local)));
  write("launches", launch_json(launch, std::exchange(scene().shapes, {})));
}

void note_costly(const trace::Trace& trace, std::size_t site) {
  const auto& launches = scene().launches;
  const auto launch = std::find(launches.begin(), launches.end(), &trace);
  if (launch == launches.end()) return;
  write("costly", fmt::format(R"({{"launch":{},"site":{}}})", launch - launches.begin(), site));
}

void note_calls(const trace::Recording& recording) {
  if (!wanted()) return;
  scene().has_calls = true;
  for (std::size_t i = 0; i < std::min(recording.calls.size(), kMostCalls); ++i) {
    const trace::ApiCall& call = recording.calls[i];
    write("calls",
          fmt::format(R"({{"name":"{}","error":"{}","commands":[{},{}],"saw":{},"frames":{}}})",
                      call.name, call.code == CL_SUCCESS ? "" : ocl::error_name(call.code),
                      call.commands.begin, call.commands.end, list_json(call.saw),
                      list_json(call.frames)));
  }
}

void note_edge(const trace::Command& first, const trace::Command& second, bool missing) {
  write(missing ? "missing" : "needless", fmt::format("[{},{}]", first.id, second.id));
}

void note_value(const char* role, std::string_view name, std::string_view text) {
  if (!wanted()) return;
  write(role, fmt::format(R"({{"name":{},"text":{}}})", json_string(name), json_string(text)));
}

void note_animation(const std::string& json) {
  write("animation", json);
}

void note_input(const std::string& name, Shape shape,
                const std::function<double(std::size_t)>& value_at) {
  if (!wanted() || shape.count() > kMostValues) return;
  write("inputs", fmt::format(R"({{"name":{},"shape":{},"lanes":1,"values":{}}})",
                              json_string(name), shape_json(shape),
                              list_json(shape.count(),
                                        [&](std::size_t i) { return number_json(value_at(i)); })));
}

void note_result(const std::string& name, Shape shape, int lanes,
                 const std::function<Compared(std::size_t)>& value_at) {
  if (!wanted() || shape.count() == 0) return;
  int first_wrong = 0;
  while (first_wrong < shape.count() * lanes && value_at(first_wrong).right) ++first_wrong;
  const Window window(shape, first_wrong / lanes % shape.count());
  std::vector<Compared> all(static_cast<std::size_t>(window.shape.count()) * lanes);
  std::vector<std::size_t> wrong;
  for (std::size_t i = 0; i < all.size(); ++i) {
    all[i] = value_at(window.cell_in(shape, i / lanes) * lanes + i % lanes);
    if (!all[i].right) wrong.push_back(i);
  }
  write("sizes", fmt::format(R"({{"values":{},"items":0,"group":0}})", shape.count()));
  write("results",
        fmt::format(
            R"({{"name":{},"whole":{},"corner":[{},{},{}],"shape":{},"lanes":{},"actual":{},)"
            R"("expected":{},"wrong":{}}})",
            json_string(name), shape_json(shape), window.corner.x, window.corner.y, window.corner.z,
            shape_json(window.shape), lanes,
            list_json(all.size(),
                      [&](std::size_t i) {
                        return all[i].garbage ? "null" : number_json(all[i].actual);
                      }),
            list_json(all.size(), [&](std::size_t i) { return number_json(all[i].expected); }),
            list_json(wrong)));
}

}  // namespace scenes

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
