#include "check/signature.hpp"

#include <algorithm>
#include <sstream>
#include <utility>

#include "text/text.hpp"

namespace workbook::check {
namespace {

using trace::Parameter;
using trace::Passing;

Parameter parse_parameter(std::string text) {
  std::replace(text.begin(), text.end(), '*', ' ');
  std::istringstream words(text);
  Parameter parameter;
  for (std::string word; words >> word;) {
    if (word == "global") parameter.passing = Passing::global;
    if (word == "constant") parameter.passing = Passing::constant;
    if (word == "local") parameter.passing = Passing::local;
    if (word == "image2d_t") parameter.passing = Passing::image;
    if (word == "pipe") parameter.passing = Passing::pipe;
    if (word == "sampler_t") parameter.passing = Passing::sampler;
    if (word == "const" || word == "constant" || word == "read_only") parameter.read_only = true;
    parameter.type = std::exchange(parameter.name, word);
  }
  return parameter;
}

bool is_buffer(Passing passing) {
  return passing == Passing::global || passing == Passing::constant;
}

bool fits(const Parameter& declared, const Parameter& wanted) {
  if (declared.passing != wanted.passing &&
      !(is_buffer(declared.passing) && is_buffer(wanted.passing))) {
    return false;
  }
  if (wanted.passing == Passing::pipe)
    return declared.read_only == wanted.read_only && declared.type == wanted.type;
  const std::size_t declared_size = trace::size_of_type(declared.type);
  const std::size_t wanted_size = trace::size_of_type(wanted.type);
  if (declared_size == 0 || wanted_size == 0) return true;  // A struct or a typedef.
  return declared.type.starts_with("float") == wanted.type.starts_with("float") &&
         (wanted.passing != Passing::value || declared_size == wanted_size);
}

}  // namespace

std::vector<Parameter> parse_signature(std::string_view signature) {
  std::vector<Parameter> parameters;
  std::istringstream list{std::string(signature)};
  for (std::string text; std::getline(list, text, ',');)
    parameters.push_back(parse_parameter(text));
  return parameters;
}

std::optional<Finding> find_mismatch(const std::string& kernel,
                                     const std::vector<Parameter>& declared,
                                     std::string_view signature) {
  const std::vector<Parameter> wanted = parse_signature(signature);
  if (declared.size() != wanted.size()) {
    return finding_for("parameter-count", {{"kernel", kernel},
                                           {"signature", signature},
                                           {"parameters", count_of(declared.size(), "parameter")},
                                           {"expected", wanted.size()}});
  }
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    if (fits(declared[i], wanted[i])) continue;
    return finding_for("parameter-type", {{"kernel", kernel},
                                          {"signature", signature},
                                          {"declared", trace::declaration_of(declared[i])},
                                          {"expected", trace::declaration_of(wanted[i])}});
  }
  return std::nullopt;
}

}  // namespace workbook::check
