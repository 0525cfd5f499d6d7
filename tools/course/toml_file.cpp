#include "course/toml_file.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace workbook {

TomlFile::TomlFile(const fs::path& path, int format, bool optional) : name_(to_text(path)) {
  try {
    root_ = toml::parse(read_file(path));
  } catch (const toml::parse_error& error) {
    throw std::runtime_error(
        fmt::format("{}:{}: {}", name_, error.source().begin.line, error.description()));
  }
  const toml::node* given = root_.get("format");
  if (given != nullptr && given->value_or(0) > format) {
    throw LaterFormat(fmt::format("{}:{}: this workbook reads only files that say `format = {}`",
                                  name_, given->source().begin.line, format));
  }
  if ((given != nullptr ? given->value_or(0) : optional ? 1 : 0) != format) {
    fail(given != nullptr ? *given : root_,
         fmt::format("this workbook reads only files that say `format = {}`", format));
  }
}

std::string TomlFile::text(const toml::table& parent, std::string_view key) const {
  const auto* value = parent.get_as<std::string>(key);
  if (value == nullptr)
    fail(parent.contains(key) ? *parent.get(key) : parent,
         fmt::format("`{}` must be given, as a string", key));
  return value->get();
}

std::vector<std::string> TomlFile::texts(const toml::table& parent, std::string_view key) const {
  const toml::array* array = parent.get_as<toml::array>(key);
  if (array == nullptr) fail(parent, fmt::format("`{}` must be given, as a list", key));
  std::vector<std::string> values;
  for (const toml::node& value : *array) {
    if (!value.is_string()) fail(value, fmt::format("`{}` may hold only strings", key));
    values.push_back(value.as_string()->get());
  }
  return values;
}

const toml::table& TomlFile::table(const toml::table& parent, std::string_view key) const {
  const toml::table* value = parent.get_as<toml::table>(key);
  if (value == nullptr) fail(parent, fmt::format("the table [{}] is missing", key));
  return *value;
}

std::vector<const toml::table*> TomlFile::tables(std::string_view key) const {
  std::vector<const toml::table*> all;
  const toml::node* node = root_.get(key);
  if (node == nullptr) return all;
  if (!node->is_array_of_tables()) fail(*node, fmt::format("write [[{}]] before each entry", key));
  for (const toml::node& entry : *node->as_array()) all.push_back(entry.as_table());
  return all;
}

bool TomlFile::flag(const toml::table& parent, std::string_view key) const {
  const toml::node* value = parent.get(key);
  if (value != nullptr && !value->is_boolean())
    fail(*value, fmt::format("`{}` must be true or false", key));
  return value != nullptr && value->value_or(false);
}

void TomlFile::allow(const toml::table& parent, const std::vector<std::string>& keys) const {
  for (const auto& [key, value] : parent) {
    if (std::find(keys.begin(), keys.end(), key.str()) == keys.end())
      fail(value, fmt::format("`{}` means nothing here. The keys are: {}", key.str(),
                              fmt::join(keys, ", ")));
  }
}

void TomlFile::fail(const toml::node& where, std::string_view why) const {
  throw std::runtime_error(fmt::format("{}:{}: {}", name_, where.source().begin.line, why));
}

}  // namespace workbook
