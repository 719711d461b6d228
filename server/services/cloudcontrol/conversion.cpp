#include "services/cloudcontrol/conversion.hpp"

#include "base/encoding.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "services/cloudformation/json_schema.hpp"

namespace squall::cloudcontrol {
namespace {

using cloudformation::names_type;

// A schema offers a blob twice: as text, and under this suffix as base64.
constexpr std::string_view base64_suffix = "Base64";

const Value& member_ending(const Value& pair, Text suffix) {
  static const Value none{};
  for (const auto& [name, value] : pair.members()) {
    if (name.ends_with(suffix)) return value;
  }
  return none;
}

Value map_of_pairs(const Value& pairs) {
  Value map = object();
  for (const Value& pair : pairs) map.set(member_ending(pair, "Key"), member_ending(pair, "Value"));
  return map;
}

Value pairs_of_map(const Value& map) {
  Value pairs = list();
  for (const auto& [key, value] : map.members())
    pairs.push(object({{"Key", key}, {"Value", value}}));
  return pairs;
}

Value parsed_or_same(const Value& value) {
  return value.is_string() ? try_parse_json(value).value_or(value) : value;
}

Value structure_for_api(const Shape& shape, const Value& value, const Value& names) {
  if (!value.is_object()) {
    return shape.members.empty() ? value : object({{shape.members.front().name, value}});
  }
  Value members = object();
  for (const auto& [property, item] : value.members()) {
    if (const ShapeMember* member = member_for(shape, property, names)) {
      members.set(member->name, to_api(*member->shape, item, names));
    } else if (property.ends_with(base64_suffix)) {
      const std::string blob = property.substr(0, property.size() - base64_suffix.size());
      if (shape.member(blob) != nullptr) members.set(blob, base64_decode(item).value_or(""));
    }
  }
  return members;
}

const Value& member_of_answer(const Value& answer, Text property, const Value& names) {
  if (answer.has(property)) return answer[property];
  for (const auto& [name, value] : answer.members()) {
    if (equal_ignoring_case(name, property)) return value;
  }
  return answer[names[property]];
}

// A schema may spread an object's properties over its alternatives.
Value all_properties(const Schema& schema, const Value& node) {
  Value properties = node["properties"];
  for (const char* keyword : {"oneOf", "anyOf", "allOf"}) {
    for (const Value& choice : node[keyword]) {
      const Value& more = cloudformation::resolved(schema.document(), choice)["properties"];
      for (const auto& [name, property] : more.members()) properties.set_default(name, property);
    }
  }
  return properties;
}

Value object_for_model(const Schema& schema, const Value& node, const Value& value,
                       const Value& names) {
  const Value properties = all_properties(schema, node);
  if (properties.is_null()) return value;
  Value model = object();
  for (const auto& [property, inner] : properties.members()) {
    const Value& member = member_of_answer(value, property, names);
    const std::string encoded = concat(property, base64_suffix);
    if (properties.has(encoded) && !is_utf8(member)) {
      model.set(encoded, base64_encode(member));
    } else if (!member.is_null()) {
      model.set(property, to_model(schema, inner, member, names));
    }
  }
  return model;
}

Value string_for_model(const Schema& schema, const Value& node, const Value& text) {
  // An API may say "" where a schema has the property absent.
  if (text.empty() && !cloudformation::schema_faults(schema.document(), node, text).empty()) {
    return {};
  }
  if (names_type(node, "string") && !names_type(node, "object")) return text;
  // IAM's documents come URL-encoded.
  return parsed_or_same(text.str().starts_with('%') ? url_decode(text) : text);
}

}  // namespace

const ShapeMember* member_for(const Shape& shape, Text property, const Value& names) {
  for (const ShapeMember& member : shape.members) {
    if (equal_ignoring_case(member.name, property)) return &member;
  }
  return shape.member(names[property]);
}

Value to_api(const Shape& shape, const Value& value, const Value& names) {
  if (value.is_null()) return value;
  Value converted;
  switch (shape.type) {
    case Shape::Type::structure:
      return structure_for_api(shape, value, names);
    case Shape::Type::list:
      converted = list();
      for (const Value& item : value) converted.push(to_api(*shape.element.shape, item, names));
      return converted;
    case Shape::Type::map:
      converted = value.is_list() ? map_of_pairs(value) : value;
      for (const Value map = converted; const auto& [key, item] : map.members()) {
        converted.set(key, to_api(*shape.element.shape, item, names));
      }
      return converted;
    case Shape::Type::string:
      return value.to_text();
    case Shape::Type::boolean:
    case Shape::Type::integer:
    case Shape::Type::real:
      return parsed_or_same(value);
    default:
      return value;
  }
}

Value to_model(const Schema& schema, const Value& node, const Value& value, const Value& names) {
  const Value& wanted = cloudformation::resolved(schema.document(), node);
  if (value.is_string()) return string_for_model(schema, wanted, value);
  if (names_type(wanted, "array") && !value.is_null()) {
    Value items = list();
    for (const Value& item : value.is_object() ? pairs_of_map(value) : value) {
      items.push(to_model(schema, wanted["items"], item, names));
    }
    return items;
  }
  if (value.is_list() && names_type(wanted, "object")) return map_of_pairs(value);
  if (value.is_list()) return names_type(wanted, "string") ? join(value, "|") : value;
  if (!names_type(wanted, "string") || names_type(wanted, "object")) {
    return value.is_object() ? object_for_model(schema, wanted, value, names) : value;
  }
  if (value.is_object()) return value.empty() ? Value() : value.members().front().value;
  return value.is_null() ? value : value.to_text();
}

}  // namespace squall::cloudcontrol
