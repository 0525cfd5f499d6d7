#include "check/scene_json.hpp"

#include <algorithm>
#include <cstring>
#include <map>

#include "verdict/report.hpp"

namespace workbook::check::scenes {
namespace {

using trace::Passing;

// With these, a page stays well under 2 MB.
constexpr std::size_t kMostAccesses = 30'000;
constexpr std::size_t kMostItems = 4096;
constexpr std::size_t kMostRaces = 500;

template <typename T>
std::string numbers_json(const std::string& bytes) {
  return list_json(bytes.size() / sizeof(T), [&](std::size_t i) {
    T value{};
    std::memcpy(&value, &bytes[i * sizeof(T)], sizeof(T));
    std::uint32_t word = 0;
    if constexpr (sizeof(T) == sizeof word) std::memcpy(&word, &value, sizeof word);
    return trace::is_poison(word) ? "null" : number_json(static_cast<double>(value));
  });
}

std::string scalar_of(const std::string& type) {
  return type.substr(0, type.find_first_of("0123456789"));
}

// Null for a type whose layout is not known, and for bytes that were not kept.
std::string values_json(const std::string& bytes, const std::string& type) {
  static const std::map<std::string, std::string (*)(const std::string&)> readers = {
      {"char", numbers_json<cl_char>},   {"uchar", numbers_json<cl_uchar>},
      {"short", numbers_json<cl_short>}, {"ushort", numbers_json<cl_ushort>},
      {"int", numbers_json<cl_int>},     {"uint", numbers_json<cl_uint>},
      {"long", numbers_json<cl_long>},   {"ulong", numbers_json<cl_ulong>},
      {"float", numbers_json<cl_float>}, {"atomic_int", numbers_json<cl_int>}};
  const auto reader = readers.find(scalar_of(type));
  return reader == readers.end() || bytes.empty() ? "null" : reader->second(bytes);
}

// An array of structs is cut at its smallest access.
std::size_t element_of(const trace::Trace& trace, int array) {
  if (trace.arrays[array].element != 0) return trace.arrays[array].element;
  std::size_t smallest = 0;
  for (const trace::Access& access : trace.accesses) {
    const auto size = static_cast<std::size_t>(access.size);
    if (access.array == array && (smallest == 0 || size < smallest)) smallest = size;
  }
  return std::max<std::size_t>(smallest, 1);
}

const char* space_of(Passing passing) {
  if (passing == Passing::value || passing == Passing::sampler) return "private";
  return passing == Passing::local ? "local" : passing == Passing::constant ? "constant" : "global";
}

std::string argument_json(const trace::ArgumentState& argument, Shape shape) {
  const trace::Parameter& parameter = argument.parameter;
  const std::size_t element = trace::size_of_type(parameter.type);
  if (argument.row_length != 0) shape = {argument.row_length, argument.rows};
  if (element != 0 && element * shape.count() != argument.bytes) {
    shape = {static_cast<int>(argument.bytes / element)};
  }
  return fmt::format(
      R"({{"name":{},"type":{},"space":"{}","read_only":{},"bytes":{},"shape":{},"lanes":{},)"
      R"("before":{},"after":{}}})",
      json_string(parameter.name), json_string(parameter.type), space_of(parameter.passing),
      parameter.read_only, argument.bytes, shape_json(shape),
      element == 0 ? 1 : element / trace::size_of_type(scalar_of(parameter.type)),
      values_json(argument.before, parameter.type), values_json(argument.after, parameter.type));
}

std::string trace_json(const trace::Trace& trace) {
  if (trace.items.size() > kMostItems) return "null";
  std::vector<std::int64_t> elements(trace.arrays.size());
  const std::string arrays = list_json(trace.arrays.size(), [&](std::size_t i) {
    const trace::Array& array = trace.arrays[i];
    elements[i] = static_cast<std::int64_t>(element_of(trace, static_cast<int>(i)));
    return fmt::format(
        R"({{"argument":{},"name":{},"local":{},"count":{},"element":{},"lengths":{}}})",
        array.argument, json_string(array.name), array.space == trace::Space::local,
        array.bytes / elements[i], elements[i],
        list_json(array.element != 0 ? array.lengths : std::vector<std::size_t>()));
  });
  const std::string items = list_json(trace.items.size(), [&](std::size_t i) {
    const trace::Item& item = trace.items[i];
    return fmt::format("[{},{},{}]", list_json(item.global), list_json(item.local),
                       list_json(item.group));
  });
  const auto access_json = [&](const trace::Access& access) {
    const std::int64_t element = elements[access.array];
    const auto start =
        access.address - static_cast<std::int64_t>(trace.arrays[access.array].origin);
    return fmt::format(
        "[{},{},{},{},{},{},{},{},{:d}]", access.item, access.group, access.array,
        static_cast<int>(access.op), (start < 0 ? start - element + 1 : start) / element,
        (access.size + element - 1) / element, access.barriers, access.line, access.missed);
  };
  // Stray accesses are kept however late they come.
  std::vector<const trace::Access*> kept;
  for (std::size_t i = 0; i < trace.accesses.size() && kept.size() < kMostAccesses + kMostRaces;
       ++i) {
    const trace::Access& access = trace.accesses[i];
    const bool room = kept.size() < kMostAccesses || trace.is_stray(access);
    if (room) kept.push_back(&access);
  }
  const std::vector<trace::Race> races = trace::races_in(trace, kMostRaces);
  return fmt::format(
      R"({{"arrays":{},"items":{},"accesses":{},"whole":{},"races":{}}})", arrays, items,
      list_json(kept.size(), [&](std::size_t i) { return access_json(*kept[i]); }),
      kept.size() < kMostAccesses, list_json(races.size(), [&](std::size_t i) {
        return fmt::format("[{},{}]", access_json(*races[i].first), access_json(*races[i].second));
      }));
}

}  // namespace

std::string number_json(double value) {
  if (!std::isfinite(value)) return fmt::format("\"{}\"", value);
  const bool whole = value == std::floor(value) && std::abs(value) < 1e15;
  return fmt::format("{:.{}g}", value, whole ? 15 : 7);
}

std::string shape_json(Shape shape) {
  std::vector<int> sides{shape.width, shape.height, shape.depth};
  sides.resize(shape.dimensions());
  return list_json(sides);
}

std::string launch_json(const trace::Command& launch, const std::vector<Shape>& shapes) {
  const auto sides = [&](const trace::Ids& ids) {
    return list_json(std::vector(ids.begin(), ids.begin() + launch.dimensions));
  };
  const std::string arguments = list_json(launch.arguments.size(), [&](std::size_t i) {
    return argument_json(launch.arguments[i], i < shapes.size() ? shapes[i] : Shape{});
  });
  return fmt::format(
      R"({{"command":{},"kernel":{},"file":{},"global":{},"local":{},"offset":{},"arguments":{},)"
      R"("trace":{},"traffic":{}}})",
      launch.id, json_string(launch.kernel_name), json_string(trace::answer_file_of(launch.kernel)),
      sides(launch.global), launch.local == trace::Ids{} ? "null" : sides(launch.local),
      sides(launch.offset), arguments, launch.trace ? trace_json(*launch.trace) : "null",
      launch.trace ? traffic_json(*launch.trace) : "null");
}

}  // namespace workbook::check::scenes
