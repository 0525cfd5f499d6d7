#include "check/playground/response.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <functional>

#include "check/case_record_json.hpp"
#include "check/session.hpp"
#include "trace/strict/poison.hpp"

namespace workbook::playground {
namespace {

using IsSet = std::function<bool(std::size_t byte)>;

// As much as a table in the terminal takes.
constexpr int kMostColumns = 64;
constexpr int kMostRows = 24;
constexpr int kWindowSide = 8;

// All of an array, or else its first rows and columns.
check::Shape shown_part(check::Shape shape, std::size_t lanes) {
  const int columns = kMostColumns / static_cast<int>(lanes);
  if (shape.width <= columns && shape.count() / shape.width <= kMostRows) return shape;
  if (shape.dimensions() == 1) return {columns};
  return {std::min({shape.width, columns, kWindowSide}), std::min(shape.height, kWindowSide)};
}

nlohmann::json texts_of(const GivenArgument& argument, const std::string& bytes,
                        const IsSet& is_set) {
  const NumberType& type = argument.type;
  const check::Shape part = shown_part(argument.shape, type.lanes);
  nlohmann::json texts = nlohmann::json::array();
  for (int i = 0; i < part.count(); ++i) {
    const std::size_t element = i / part.width * argument.shape.width + i % part.width;
    for (std::size_t lane = 0; lane < type.lanes; ++lane) {
      const std::size_t at = element * type.bytes + lane * type.scalar_bytes;
      texts.push_back(is_set(at) ? nlohmann::json(type.decoded(&bytes[at])) : nlohmann::json());
    }
  }
  return texts;
}

// For an argument that began unset. Without a trace, only a whole word of poison shows.
IsSet written_bytes(int position, const std::string& bytes, const trace::Trace* trace) {
  if (trace == nullptr) {
    return [&bytes](std::size_t at) {
      std::uint32_t word = 0;
      at -= at % sizeof word;
      std::memcpy(&word, &bytes[at], std::min(sizeof word, bytes.size() - at));
      return !trace::is_poison(word);
    };
  }
  std::vector<bool> written(bytes.size());
  for (const trace::Access& access : trace->accesses) {
    if (access.op == trace::Op::read || trace->arrays[access.array].argument != position ||
        trace->is_stray(access))
      continue;
    const std::int64_t end =
        std::min<std::int64_t>(access.address + access.size, std::ssize(bytes));
    for (std::int64_t at = access.address; at < end; ++at) written[at] = true;
  }
  return [written](std::size_t at) { return written[at]; };
}

// Values are levels from 0 to 255, as they are in a picture that was given.
nlohmann::json saved_picture(const GivenArgument& argument, const std::string& bytes,
                             bool is_result) {
  const NumberType& type = argument.type;
  std::string pixels;
  for (std::size_t at = 0; at < bytes.size(); at += type.bytes) {
    char level = 0;
    for (std::size_t lane = 0; lane < 3; ++lane) {
      if (lane == 0 || type.lanes >= 3) {
        const double value = type.value_at(&bytes[at + lane * type.scalar_bytes]);
        level = static_cast<char>(value > 0 ? std::lround(std::min(value, 255.0)) : 0);
      }
      pixels += level;
    }
  }
  const std::string file =
      fmt::format("{}-{}", is_result ? "after" : "before", argument.parameter.name);
  write_file(check::answers_folder() / to_path(file), pixels);
  return {{"name", argument.parameter.name},
          {"file", file},
          {"width", argument.shape.width},
          {"height", argument.shape.height},
          {"is_result", is_result}};
}

void add_memory_object(const GivenArgument& argument, const std::string& after, const IsSet& is_set,
                       nlohmann::json& response) {
  const bool given = !argument.bytes.empty();
  const bool unchanged = given && after == argument.bytes;
  const check::Shape part = shown_part(argument.shape, argument.type.lanes);
  response["launch"]["arguments"].push_back(
      {{"name", argument.parameter.name},
       {"space", "global"},
       {"read_only", unchanged},
       {"shape", check::case_record::shape_json(part)},
       {"lanes", argument.type.lanes},
       {"before", texts_of(argument, argument.bytes, [&](std::size_t) { return given; })},
       {"after", texts_of(argument, after, is_set)}});
  if (part != argument.shape) {
    response["notes"].push_back(fmt::format("{} has {} elements. Only the first {} are listed.",
                                            argument.parameter.name, argument.shape, part));
  }
}

}  // namespace

void add_arguments(const std::vector<GivenArgument>& arguments,
                   const std::vector<std::string>& after, const trace::Trace* trace,
                   nlohmann::json& response) {
  const IsSet all = [](std::size_t) { return true; };
  const bool has_picture = std::any_of(arguments.begin(), arguments.end(),
                                       [](const GivenArgument& one) { return one.is_picture; });
  response["launch"]["arguments"] = response["pictures"] = nlohmann::json::array();
  for (int i = 0; i < std::ssize(arguments); ++i) {
    const GivenArgument& argument = arguments[i];
    if (argument.parameter.passing == trace::Passing::value) {
      response["launch"]["arguments"].push_back(
          {{"name", argument.parameter.name},
           {"space", "private"},
           {"before", texts_of(argument, argument.bytes, all)}});
    }
    if (!argument.is_memory_object()) continue;
    const bool began_unset = argument.bytes.empty();
    add_memory_object(argument, after[i], began_unset ? written_bytes(i, after[i], trace) : all,
                      response);
    if (argument.is_picture)
      response["pictures"].push_back(saved_picture(argument, argument.bytes, false));
    if (has_picture && argument.shape.dimensions() == 2 && after[i] != argument.bytes)
      response["pictures"].push_back(saved_picture(argument, after[i], true));
  }
}

}  // namespace workbook::playground
