#include "check/playground/arguments.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>
#include <map>
#include <utility>

#include "check/session.hpp"
#include "text/text.hpp"
#include "verdict/playground.hpp"

namespace workbook::playground {
namespace {

using check::Shape;
using trace::Passing;

constexpr std::size_t kMostArgumentBytes = 64 << 20;
constexpr std::string_view kSeparators = ",; \t\r";

void require_room(const NumberType& type, std::size_t count) {
  const std::size_t most = std::min<std::size_t>(kMostElements, kMostArgumentBytes / type.bytes);
  if (count > most) throw WrongCall(fmt::format("it may have at most {} elements", most));
}

// Appends the numbers of one row, and returns how many it has.
std::size_t append_row(std::string_view row, const NumberType& type, std::string& bytes) {
  std::size_t count = 0;
  for (std::size_t at = row.find_first_not_of(kSeparators); at != std::string_view::npos; ++count) {
    const std::size_t end = std::min(row.find_first_of(kSeparators, at), row.size());
    bytes += type.encoded(row.substr(at, end - at));
    if (type.lanes == 3 && bytes.size() % type.bytes == 3 * type.scalar_bytes)
      bytes.append(type.scalar_bytes, '\0');
    require_room(type, bytes.size() / type.bytes);
    at = row.find_first_not_of(kSeparators, end);
  }
  return count;
}

// Lines of equal length are the rows of a grid. Others are one list, if they may be.
void read_list(std::string_view text, bool may_be_ragged, GivenArgument& argument) {
  const NumberType& type = argument.type;
  std::vector<std::size_t> lengths;
  std::size_t numbers = 0;
  for (const std::string_view row : lines_of(text)) {
    const std::size_t length = append_row(row, type, argument.bytes);
    if (length > 0) lengths.push_back(length);
    numbers += length;
  }
  if (numbers == 0) throw WrongCall("it has no numbers");
  if (numbers % type.lanes != 0) {
    throw WrongCall(
        fmt::format("each element needs {} numbers, but it has {} in all", type.lanes, numbers));
  }
  const bool even = std::equal(lengths.begin() + 1, lengths.end(), lengths.begin()) &&
                    lengths.front() % type.lanes == 0;
  if (!even && !may_be_ragged) throw WrongCall("its rows are not equally long");
  const auto width = static_cast<int>(lengths.front() / type.lanes);
  argument.shape = even && width > 1 && lengths.size() > 1
                       ? Shape{width, static_cast<int>(lengths.size())}
                       : Shape{static_cast<int>(numbers / type.lanes)};
}

// One number fills all the lanes of a vector.
std::string one_element(std::string_view text, const NumberType& type) {
  std::string bytes;
  const std::size_t count = append_row(text, type, bytes);
  if (count != 1 && count != type.lanes) {
    throw WrongCall(
        fmt::format("one element needs {}, and not {}", count_of(type.lanes, "number"), count));
  }
  while (bytes.size() < type.bytes) bytes += bytes.substr(0, type.scalar_bytes);
  return bytes;
}

void read_typed_array(std::string text, GivenArgument& argument) {
  const std::size_t colon = text.find(':');
  if (colon == std::string::npos && text.find_first_of(",/ ") != std::string::npos) {
    std::replace(text.begin(), text.end(), '/', '\n');
    return read_list(text, false, argument);
  }
  argument.shape = parse_shape(text.substr(0, colon), kMostElements);
  require_room(argument.type, argument.shape.count());
  if (colon == std::string::npos) return;
  const std::string element = one_element(text.substr(colon + 1), argument.type);
  for (int i = 0; i < argument.shape.count(); ++i) argument.bytes += element;
}

// A scalar is a pixel's grey. A vector has its red, green and blue, and may have an alpha of 255.
void read_picture(const std::string& pixels, Shape shape, GivenArgument& argument) {
  const NumberType& type = argument.type;
  if ((type.lanes != 1 && type.lanes != 3 && type.lanes != 4) || type.scalar == "char")
    throw WrongCall("a picture needs a type of 1, 3 or 4 numbers that can hold 0 to 255");
  require_room(type, shape.count());
  std::array<std::string, 256> levels;
  for (std::size_t i = 0; i < levels.size(); ++i) levels[i] = type.encoded(std::to_string(i));
  const auto* pixel = reinterpret_cast<const unsigned char*>(pixels.data());
  for (int left = shape.count(); left > 0; --left, pixel += 3) {
    if (type.lanes == 1) {
      argument.bytes += levels[(299 * pixel[0] + 587 * pixel[1] + 114 * pixel[2]) / 1000];
      continue;
    }
    for (int lane = 0; lane < 4; ++lane) argument.bytes += levels[lane < 3 ? pixel[lane] : 255];
  }
  argument.shape = shape;
  argument.is_picture = true;
}

void read_array_file(const nlohmann::json& given, GivenArgument& argument) {
  const std::string bytes =
      read_file(check::answers_folder() / given.at("file").get<std::string>());
  if (!given.contains("width")) return read_list(without_bom(bytes), true, argument);
  read_picture(bytes, {given.at("width").get<int>(), given.at("height").get<int>()}, argument);
}

void read_argument(const std::string& text, const nlohmann::json& given, GivenArgument& argument) {
  if (argument.is_memory_object()) {
    return given.contains("file") ? read_array_file(given, argument)
                                  : read_typed_array(text, argument);
  }
  argument.shape = {1};
  if (argument.parameter.passing == Passing::value) {
    argument.bytes = one_element(text, argument.type);
  } else if (argument.parameter.passing == Passing::sampler) {
    if (text != "nearest" && text != "linear") throw WrongCall("there is no such filter");
    argument.bytes = text;
  } else {
    if (text.find_first_of(",:/@") != std::string::npos)
      throw WrongCall("the host cannot give values to local memory");
    read_typed_array(text, argument);
  }
}

std::string how_to_give(const GivenArgument& argument) {
  const std::string& name = argument.parameter.name;
  switch (argument.parameter.passing) {
    case Passing::value:
      return fmt::format("Give its value, as in {}=5.", name);
    case Passing::sampler:
      return fmt::format("Give {0}=nearest or {0}=linear.", name);
    case Passing::local:
      return fmt::format("Give its number of elements, as in {}=4.", name);
    case Passing::image:
      return fmt::format("Give a picture, as in {0}=@photo.png, or a size, as in {0}=64x48.", name);
    default:
      return fmt::format(
          "Give it in one of these ways:\n"
          "    {0}=3,1,4    these values\n"
          "    {0}=5        5 unset elements, for an output\n"
          "    {0}=5:0      5 elements, each with the value 0\n"
          "    {0}=@FILE    the numbers in a text file, or a picture",
          name);
  }
}

GivenArgument argument_for(const trace::Parameter& parameter) {
  const bool is_opaque = parameter.type == "image2d_t" || parameter.passing == Passing::sampler;
  const std::optional<NumberType> type = number_type(is_opaque ? "uchar4" : parameter.type);
  if (type && parameter.passing != Passing::pipe) return {parameter, *type};
  throw WrongCall(fmt::format(
      "`try` cannot make the argument {}, which is `{}`\nIt can make the built-in scalar and "
      "vector types, pointers to them, image2d_t and sampler_t. It does not know structs and "
      "typedefs.",
      parameter.name, trace::declaration_of(parameter)));
}

std::map<std::string, nlohmann::json> by_name(const std::vector<trace::Parameter>& parameters,
                                              const nlohmann::json& given) {
  std::map<std::string, nlohmann::json> named;
  for (const nlohmann::json& argument : given) {
    const std::string word = argument.at("word");
    const std::string name = word.substr(0, word.find('='));
    if (name == word || name.empty()) {
      throw WrongCall(fmt::format("\"{}\" is not an argument\nWrite NAME=VALUE, without spaces.",
                                  shorten(word, 40)));
    }
    if (std::none_of(parameters.begin(), parameters.end(),
                     [&](const trace::Parameter& parameter) { return parameter.name == name; }))
      throw WrongCall(fmt::format("the kernel has no argument {}", shorten(name, 40)));
    if (!named.emplace(name, argument).second)
      throw WrongCall(fmt::format("the argument {} is given twice", name));
  }
  return named;
}

}  // namespace

bool GivenArgument::is_memory_object() const {
  const Passing passing = parameter.passing;
  return passing == Passing::global || passing == Passing::constant || passing == Passing::image;
}

Shape parse_shape(std::string_view text, int most) {
  std::vector<int> sides;
  std::int64_t count = 1;
  for (std::size_t at = 0; at <= text.size();) {
    const std::size_t end = std::min(text.find_first_of(",x", at), text.size());
    int side = 0;
    const auto [stop, error] = std::from_chars(text.data() + at, text.data() + end, side);
    const bool is_huge = error == std::errc::result_out_of_range;
    if (stop != text.data() + end || (side < 1 && !is_huge) || sides.size() == 3) {
      throw WrongCall(fmt::format("\"{}\" is not a size, which is 1 to 3 whole numbers above 0",
                                  shorten(text, 40)));
    }
    count *= side;
    if (is_huge || count > most) throw WrongCall(fmt::format("the size may be at most {}", most));
    sides.push_back(side);
    at = end + 1;
  }
  sides.resize(3);
  return {sides[0], sides[1], sides[2]};
}

std::vector<GivenArgument> parse_arguments(const std::vector<trace::Parameter>& parameters,
                                           const nlohmann::json& given) {
  std::vector<GivenArgument> arguments(parameters.size());
  std::transform(parameters.begin(), parameters.end(), arguments.begin(), argument_for);
  const std::map<std::string, nlohmann::json> named = by_name(parameters, given);
  for (GivenArgument& argument : arguments) {
    const std::string& name = argument.parameter.name;
    if (!named.contains(name))
      throw WrongCall(fmt::format("the argument {} is missing\n{}", name, how_to_give(argument)));
    const std::string word = named.at(name).at("word");
    try {
      read_argument(word.substr(name.size() + 1), named.at(name), argument);
      if (argument.parameter.passing == Passing::image && argument.shape.depth > 0)
        throw WrongCall("an image2d_t has only a width and a height");
    } catch (const WrongCall& error) {
      throw WrongCall(fmt::format("the argument {} is wrong: {}\n{}", shorten(word, 60),
                                  error.what(), how_to_give(argument)));
    }
  }
  return arguments;
}

void infer_shapes(std::vector<GivenArgument>& arguments, Shape global, Shape local) {
  std::vector<Shape> known{global, local};
  for (const GivenArgument& argument : arguments) known.push_back(argument.shape);
  for (GivenArgument& argument : arguments) {
    // The shape of an image decides what the kernel finds in it.
    if (argument.shape.dimensions() > 1 || argument.shape.count() == 1 ||
        argument.parameter.passing == Passing::image)
      continue;
    const auto fitting = std::find_if(known.begin(), known.end(), [&](Shape shape) {
      return shape.dimensions() > 1 && shape.count() == argument.shape.count();
    });
    if (fitting != known.end()) argument.shape = *fitting;
  }
}

}  // namespace workbook::playground
