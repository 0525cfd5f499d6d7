#include "check/case_record_json.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <map>

#include "check/half.hpp"

namespace workbook::check::case_record {
namespace {

using trace::Passing;

// With these, a page stays well under 2 MB.
constexpr std::size_t kMostAccesses = 30'000;
constexpr std::size_t kMostItems = 4096;
constexpr std::size_t kMostRaces = 500;
// For the writes to local memory, and as many again for all other accesses.
constexpr std::size_t kMostAccessValues = 10'000;

template <typename T>
Json numbers_json(const std::string& bytes) {
  Json numbers = Json::array();
  for (std::size_t at = 0; at + sizeof(T) <= bytes.size(); at += sizeof(T)) {
    T value{};
    std::memcpy(&value, &bytes[at], sizeof(T));
    std::uint32_t word = 0;
    if constexpr (sizeof(T) == sizeof word) std::memcpy(&word, &value, sizeof word);
    numbers.push_back(trace::is_poison(word) ? Json() : number_json(static_cast<double>(value)));
  }
  return numbers;
}

Json halves_json(const std::string& bytes) {
  Json numbers = numbers_json<cl_half>(bytes);
  for (Json& number : numbers) number = number_json(from_half(number.get<cl_half>()));
  return numbers;
}

std::string scalar_of(const std::string& type) {
  return type.substr(0, type.find_first_of("0123456789"));
}

// Null for a type whose layout is not known, and for bytes that were not kept.
Json values_json(const std::string& bytes, const std::string& type) {
  static const std::map<std::string, Json (*)(const std::string&)> readers = {
      {"char", numbers_json<cl_char>},
      {"uchar", numbers_json<cl_uchar>},
      {"short", numbers_json<cl_short>},
      {"ushort", numbers_json<cl_ushort>},
      {"int", numbers_json<cl_int>},
      {"uint", numbers_json<cl_uint>},
      {"long", numbers_json<cl_long>},
      {"ulong", numbers_json<cl_ulong>},
      {"float", numbers_json<cl_float>},
      {"double", numbers_json<cl_double>},
      {"half", halves_json},
      {"atomic_int", numbers_json<cl_int>}};
  const auto reader = readers.find(scalar_of(type));
  return reader == readers.end() || bytes.empty() ? Json() : reader->second(bytes);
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

std::size_t lanes_of(const std::string& type) {
  const std::size_t element = trace::size_of_type(type);
  return element == 0 ? 1 : element / trace::size_of_type(scalar_of(type));
}

// Elements of less than a word show their poison only together.
Json values_before(const trace::ArgumentState& argument) {
  const std::string& bytes = argument.before;
  Json values = values_json(bytes, argument.parameter.type);
  std::uint32_t word = 0;
  if (values.is_null() || bytes.size() < sizeof word) return values;
  std::memcpy(&word, bytes.data(), sizeof word);
  if (trace::is_poison(word) && std::equal(bytes.begin() + sizeof word, bytes.end(), bytes.begin()))
    std::fill(values.begin(), values.end(), Json());
  return values;
}

Json argument_json(const trace::ArgumentState& argument, Shape shape) {
  const trace::Parameter& parameter = argument.parameter;
  const std::size_t element = trace::size_of_type(parameter.type);
  if (argument.row_length != 0) shape = {argument.row_length, argument.rows};
  if (element != 0 && element * shape.count() != argument.bytes) {
    shape = {static_cast<int>(argument.bytes / element)};
  }
  return {{"name", parameter.name},
          {"type", parameter.type},
          {"space", space_of(parameter.passing)},
          {"read_only", parameter.read_only},
          {"bytes", argument.bytes},
          {"shape", shape_json(shape)},
          {"lanes", lanes_of(parameter.type)},
          {"before", values_before(argument)},
          {"after", values_json(argument.after, parameter.type)}};
}

// Adds to an access's row which of its array's scalars it covers, and their values.
void add_values(const trace::Trace& trace, const trace::Access& access, const std::string& type,
                std::size_t& allowance, Json& row) {
  const trace::Array& array = trace.arrays[access.array];
  const auto scalar = static_cast<std::int64_t>(trace::size_of_type(scalar_of(type)));
  const std::int64_t start = access.address - static_cast<std::int64_t>(array.origin);
  if (allowance == 0 || scalar == 0 || array.is_image || trace.is_stray(access) ||
      start % scalar != 0 || access.size % scalar != 0)
    return;
  Json values = values_json(std::string(trace.bytes_of(access)), type);
  if (values.is_null()) return;
  allowance -= std::min(allowance, values.size());
  row.push_back(start / scalar);
  row.push_back(access.size / scalar);
  row.push_back(std::move(values));
}

Json trace_json(const trace::Command& launch) {
  const trace::Trace& trace = *launch.trace;
  if (trace.items.size() > kMostItems) return nullptr;
  std::vector<std::string> types;
  std::vector<std::int64_t> elements;
  Json arrays = Json::array();
  for (const trace::Array& array : trace.arrays) {
    const std::size_t element = element_of(trace, static_cast<int>(elements.size()));
    elements.push_back(static_cast<std::int64_t>(element));
    const bool is_argument = array.argument >= 0 && array.argument < std::ssize(launch.arguments);
    types.push_back(is_argument ? launch.arguments[array.argument].parameter.type : array.type);
    arrays.push_back({{"argument", array.argument},
                      {"name", array.name},
                      {"type", types.back()},
                      {"lanes", lanes_of(types.back())},
                      {"local", array.space == trace::Space::local},
                      {"count", array.bytes / element},
                      {"element", element},
                      {"lengths", array.element != 0 ? Json(array.lengths) : Json::array()}});
  }
  Json items = Json::array();
  for (const trace::Item& item : trace.items)
    items.push_back({item.global, item.local, item.group});
  const auto access_json = [&](const trace::Access& access) {
    const std::int64_t element = elements[access.array];
    const auto start =
        access.address - static_cast<std::int64_t>(trace.arrays[access.array].origin);
    return Json::array({access.item, access.group, access.array, static_cast<int>(access.op),
                        (start < 0 ? start - element + 1 : start) / element,
                        (access.size + element - 1) / element, access.barriers, access.line,
                        static_cast<int>(access.missed)});
  };
  // Accesses that are out of bounds are kept however late they come.
  Json accesses = Json::array();
  std::size_t for_local_writes = kMostAccessValues;
  std::size_t for_others = kMostAccessValues;
  for (const trace::Access& access : trace.accesses) {
    if (accesses.size() == kMostAccesses + kMostRaces) break;
    if (accesses.size() >= kMostAccesses && !trace.is_stray(access)) continue;
    accesses.push_back(access_json(access));
    const bool is_local_write =
        access.space == trace::Space::local && access.op == trace::Op::write;
    add_values(trace, access, types[access.array], is_local_write ? for_local_writes : for_others,
               accesses.back());
  }
  Json races = Json::array();
  for (const auto& race : trace::races_in(trace, kMostRaces))
    races.push_back(Json::array({access_json(*race.first), access_json(*race.second)}));
  const bool whole = accesses.size() < kMostAccesses;
  return {{"arrays", std::move(arrays)},
          {"items", std::move(items)},
          {"accesses", std::move(accesses)},
          {"whole", whole},
          {"races", std::move(races)}};
}

}  // namespace

Json number_json(double value) {
  if (!std::isfinite(value)) return fmt::format("{}", value);
  if (value == std::floor(value) && std::abs(value) < 1e15) return static_cast<std::int64_t>(value);
  return std::strtod(fmt::format("{:.7g}", value).c_str(), nullptr);
}

Json shape_json(Shape shape) {
  std::vector<int> sides{shape.width, shape.height, shape.depth};
  sides.resize(shape.dimensions());
  return sides;
}

Json command_json(const trace::Command& command, std::size_t first, std::size_t count) {
  std::vector<std::size_t> past;
  for (std::size_t id = first; id < first + count; ++id) {
    if (command.past.contains(id)) past.push_back(id);
  }
  const void* queue = command.queue;
  return {{"id", command.id},
          {"name", command.name},
          {"queue", queue != nullptr ? fmt::format("{}", queue) : ""},
          {"in_order", command.in_order},
          {"bytes", command.bytes},
          {"ran", command.ran},
          {"wait_list", command.wait_list},
          {"past", past},
          {"frames", command.frames}};
}

Json launch_json(const trace::Command& launch, const std::vector<Shape>& shapes) {
  const auto sides = [&](const trace::Ids& ids) {
    return Json(std::vector(ids.begin(), ids.begin() + launch.dimensions));
  };
  Json arguments = Json::array();
  for (std::size_t i = 0; i < launch.arguments.size(); ++i)
    arguments.push_back(
        argument_json(launch.arguments[i], i < shapes.size() ? shapes[i] : Shape{}));
  return {{"command", launch.id},
          {"kernel", launch.kernel_name},
          {"file", launch.kernel_file},
          {"global", sides(launch.global)},
          {"local", launch.local == trace::Ids{} ? Json() : sides(launch.local)},
          {"offset", sides(launch.offset)},
          {"arguments", std::move(arguments)},
          {"trace", launch.trace ? trace_json(launch) : Json()},
          {"traffic", launch.trace ? traffic_json(*launch.trace) : Json()}};
}

}  // namespace workbook::check::case_record
