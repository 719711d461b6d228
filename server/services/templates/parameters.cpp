#include <algorithm>

#include "base/encoding.hpp"
#include "base/json.hpp"
#include "base/regex.hpp"
#include "base/text.hpp"
#include "engine/references.hpp"
#include "services/templates/template.hpp"

namespace squall::templates {
namespace {

std::optional<double> as_number(const Value& value) {
  if (const auto whole = parse_integer(value.to_text())) return static_cast<double>(*whole);
  const auto parsed = try_parse_json(value.to_text());
  return parsed && parsed->is_number() ? std::optional(parsed->number()) : std::nullopt;
}

// What one value, or one item of a list, must be and is not; "" if nothing.
std::string broken_constraint(const Value& declaration, const std::string& text) {
  const Value& allowed = declaration["AllowedValues"];
  const auto is_text = [&](const Value& choice) { return choice.to_text() == text; };
  if (!allowed.empty() && std::none_of(allowed.begin(), allowed.end(), is_text)) {
    return "must be one of AllowedValues";
  }
  const Value& pattern = declaration["AllowedPattern"];
  if (!pattern.empty() && !regex_matches_whole(pattern, text).value_or(true)) {
    return concat("must match pattern ", pattern);
  }
  const bool numeric = one_of(declaration["Type"], {"Number", "List<Number>"});
  const auto measure = as_number(numeric ? Value(text) : Value(count_characters(text)));
  if (!measure) return "must be a number.";
  const Value& least = declaration[numeric ? "MinValue" : "MinLength"];
  const Value& most = declaration[numeric ? "MaxValue" : "MaxLength"];
  if (*measure < as_number(least).value_or(*measure)) {
    return numeric ? concat("must be a number not less than ", least)
                   : concat("must contain at least ", least, " characters");
  }
  if (*measure > as_number(most).value_or(*measure)) {
    return numeric ? concat("must be a number not greater than ", most)
                   : concat("must contain at most ", most, " characters");
  }
  return "";
}

void check_parameter(Text name, const Value& declaration, const Value& value) {
  for (const Value& item : one_or_many(typed_parameter(declaration, value))) {
    std::string problem = broken_constraint(declaration, item.str());
    if (problem.empty()) continue;
    if (declaration.has("ConstraintDescription")) {
      problem = concat("failed to satisfy constraint: ", declaration["ConstraintDescription"]);
    }
    throw TemplateError(concat("Parameter '", name, "' ", problem));
  }
}

const Reference vpc_parameter{{.to = "ec2:VPC"}};
const Reference subnet_parameter{{.to = "ec2:Subnet"}};
const Reference group_parameter{{.to = "ec2:SecurityGroup"}};

// AWS::EC2::Subnet::Id and the like, alone or in a List<>.
void check_targets_of(const Call& call, Text name, const Value& declaration, const Value& value) {
  const std::string& type = declaration["Type"].str();
  for (const Reference* reference : {&vpc_parameter, &subnet_parameter, &group_parameter}) {
    const std::string one = concat("AWS::EC2::", after_last(reference->to, ':'), "::Id");
    if (type != one && type != concat("List<", one, '>')) continue;
    for (const Value& id : one_or_many(typed_parameter(declaration, value))) {
      if (reference->exists(call, id)) continue;
      throw TemplateError(concat("Parameter validation failed: parameter value ", id,
                                 " for parameter name ", name, " does not exist"));
    }
  }
}

}  // namespace

Value typed_parameter(const Value& declaration, const Value& value) {
  if (!contains(declaration["Type"], "List")) return value;
  Value items = list();
  for (const std::string& item : split(value, ',')) items.push(trim(item));
  return items.empty() ? list({""}) : items;
}

Value bind_parameters(const Value& document, const Value& given) {
  const Value& declared = document["Parameters"];
  std::vector<std::string> unknown;
  for (const Member& parameter : given.members()) {
    if (!declared.has(parameter.key)) unknown.push_back(parameter.key);
  }
  if (!unknown.empty()) {
    throw TemplateError(
        concat("Parameters: ", bracketed(unknown), " do not exist in the template"));
  }
  Value values = object();
  std::vector<std::string> missing;
  for (const auto& [name, declaration] : declared.members()) {
    const Value value = given[name].value_or(declaration["Default"]);
    if (value.is_null()) missing.push_back(name);
    values.set(name, value.to_text());
  }
  if (!missing.empty()) {
    throw TemplateError(concat("Parameters: ", bracketed(missing), " must have values"));
  }
  for (const auto& [name, value] : values.members()) check_parameter(name, declared[name], value);
  return values;
}

void check_parameter_targets(const Call& call, const Value& document, const Value& values) {
  for (const auto& [name, value] : values.members()) {
    check_targets_of(call, name, document["Parameters"][name], value);
  }
}

}  // namespace squall::templates
