#include "teach/results/template.hpp"

#include <kainjow/mustache.hpp>
#include <nlohmann/json.hpp>

namespace workbook {
namespace {

namespace mustache = kainjow::mustache;

mustache::data data_of(const nlohmann::ordered_json& json) {
  if (json.is_null() || (json.is_string() && json.get<std::string>().empty())) return false;
  if (json.is_boolean()) return json.get<bool>();
  if (json.is_primitive()) return json.is_string() ? json.get<std::string>() : json.dump();
  mustache::data data(json.is_array() ? mustache::data::type::list : mustache::data::type::object);
  for (const auto& item : json.items()) {
    json.is_array() ? data.push_back(data_of(item.value()))
                    : data.set(item.key(), data_of(item.value()));
  }
  return data;
}

}  // namespace

struct Template::Parsed {
  mustache::mustache text;
  std::string style;
};

Template::Template(const fs::path& file)
    : parsed_(new Parsed{read_file(file), read_file(file.parent_path() / "style.css")}) {
  if (!parsed_->text.is_valid())
    throw std::runtime_error(to_text(file) + ": " + parsed_->text.error_message());
}

Template::~Template() = default;

std::string Template::render(const nlohmann::ordered_json& values) const {
  mustache::data data = data_of(values);
  data.set("style", parsed_->style);
  return parsed_->text.render(data);
}

}  // namespace workbook
