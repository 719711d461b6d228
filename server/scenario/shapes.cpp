#include "scenario/shapes.hpp"

#include <algorithm>

#include "base/json.hpp"
#include "base/text.hpp"
#include "scenario/bindings.hpp"

namespace squall {
namespace {

using ShapeType = Shape::Type;

std::string no_such_member(Text owner, Text name, const std::vector<const Shape*>& shapes) {
  std::vector<std::string> names;
  for (const Shape* shape : shapes) {
    for (const ShapeMember& member : shape->members) names.push_back(member.name);
  }
  std::sort(names.begin(), names.end());
  names.erase(std::unique(names.begin(), names.end()), names.end());
  const std::string hint =
      contains(name, ".") ? " Write a path as maps inside one another." : suggest(name, names);
  return concat(owner, " has no member ", in_quotes(name), ".", hint);
}

std::string_view wanted_by(const Shape& shape) {
  switch (shape.type) {
    case ShapeType::structure:
    case ShapeType::map:
      return "a map";
    case ShapeType::list:
      return "a list, as in [a, b]";
    case ShapeType::boolean:
      return "true or false";
    case ShapeType::integer:
      return "a whole number";
    case ShapeType::real:
      return "a number";
    case ShapeType::timestamp:
      return "a time such as 2025-01-01T00:00:00Z";
    default:
      return "text";
  }
}

bool holds_text(const Shape& shape) {
  return shape.type == ShapeType::string || shape.type == ShapeType::blob;
}

// Null if the text is not of the shape's type.
Value scalar_for(const Shape& shape, Text text) {
  if (holds_text(shape)) return std::string(text);
  if (shape.type == ShapeType::boolean) {
    if (const std::optional<bool> flag = parse_flag(text)) return *flag;
  } else if (shape.type == ShapeType::integer) {
    if (const std::optional<std::int64_t> number = parse_integer(text)) return *number;
  } else if (shape.type == ShapeType::real) {
    if (Value number = try_parse_json(text).value_or(Value()); number.is_number()) return number;
  } else if (shape.type == ShapeType::timestamp) {
    if (const std::optional<Millis> instant = parse_instant(text)) return to_timestamp(*instant);
  }
  return {};
}

bool is_pattern_use(Use use) {
  return use == Use::request_pattern || use == Use::answer_pattern;
}

void check_enum_pattern(Reader& reader, const YamlNode& node, const Shape& shape, Text name) {
  const std::vector<std::string>& values = shape.enum_values;
  const auto fits = [&](const std::string& value) { return matches_pattern(node.text, value); };
  if (values.empty() || std::any_of(values.begin(), values.end(), fits)) return;
  reader.refuse(node, concat(name, " is never ", describe(node), ".", suggest(node.text, values)));
}

void check_required(Reader& reader, const YamlNode& node, const Shape& shape, Text name) {
  for (const ShapeMember& member : shape.members) {
    if (!member.required || member.idempotency_token) continue;
    const YamlNode* given = node.find(member.name);
    if (given != nullptr && given->kind != YamlNode::Kind::null) continue;
    const auto misspells_it = [&](const YamlNode& key) {
      return shape.member(key.text) == nullptr && !nearest_word(key.text, {member.name}).empty();
    };
    if (std::any_of(node.keys.begin(), node.keys.end(), misspells_it)) continue;
    reader.refuse(node, concat(name, " needs ", in_quotes(member.name), "."));
  }
}

Value read_shaped_map(Reader& reader, const YamlNode& node, const Shape& shape, Text name,
                      Use use) {
  Value result = object();
  for (std::size_t index = 0; index < node.keys.size(); ++index) {
    const YamlNode& key = node.keys[index];
    const bool any_key = shape.type == ShapeType::map;
    const ShapeMember* member = any_key ? &shape.element : shape.member(key.text);
    if (member == nullptr) {
      reader.refuse(key, no_such_member(name, key.text, {&shape}));
      continue;
    }
    reader.check_references(key);
    Value value = read_shaped(reader, node.items[index], *member->shape, key.text, use);
    if (!value.is_null() || is_pattern_use(use)) result.append(key.text, std::move(value));
  }
  if (use == Use::request) check_required(reader, node, shape, name);
  return result;
}

Side side_of(const CallSet& calls, Text side, const Shape* OperationModel::*shape) {
  Side result{.owner = concat("the ", side, " of ", calls.text)};
  for (const OperationModel* operation : calls.operations) {
    result.shapes.push_back(operation->*shape);
  }
  return result;
}

}  // namespace

PathEnd follow_path(const Shape& root, Text owner, Text path) {
  const Shape* shape = &root;
  std::string name(owner);
  for (const std::string& part : split(path, '.')) {
    if (shape->type == ShapeType::document) break;
    if (shape->type == ShapeType::structure) {
      const ShapeMember* member = shape->member(part);
      if (member == nullptr) return {.problem = no_such_member(name, part, {shape})};
      shape = member->shape;
      name = part;
    } else if (shape->type == ShapeType::list && part != "*" &&
               parse_integer(part).value_or(-1) < 0) {
      return {.problem = concat(name, " is a list. Did you mean \"", name, ".0.", part, "\"?")};
    } else if (shape->type == ShapeType::list || shape->type == ShapeType::map) {
      shape = shape->element.shape;
    } else {
      return {.problem = concat(name, " is a single value, with no ", in_quotes(part), " in it.")};
    }
  }
  return {.shape = shape};
}

const Shape* shape_at(const std::vector<const Shape*>& roots, Text path) {
  for (const Shape* root : roots) {
    if (const Shape* shape = follow_path(*root, "", path).shape) return shape;
  }
  return nullptr;
}

Side inputs_of(const CallSet& calls) {
  return side_of(calls, "request", &OperationModel::input);
}

Side outputs_of(const CallSet& calls) {
  return side_of(calls, "answer", &OperationModel::output);
}

const Shape* read_path(Reader& reader, const YamlNode& path, const Side& side) {
  const std::string first = path.text.substr(0, path.text.find('.'));
  std::string problem;
  for (const Shape* shape : side.shapes) {
    if (shape->member(first) == nullptr) continue;
    const PathEnd end = follow_path(*shape, side.owner, path.text);
    if (end.shape != nullptr) return end.shape;
    problem = end.problem;
  }
  if (side.shapes.empty()) return nullptr;  // the call was wrong, and that has been said
  reader.refuse(path, problem.empty() ? no_such_member(side.owner, first, side.shapes) : problem);
  return nullptr;
}

Value read_shaped(Reader& reader, const YamlNode& node, const Shape& shape, Text name, Use use) {
  if (node.kind == YamlNode::Kind::null) return {};
  if (shape.type == ShapeType::document) return read_untyped(reader, node);
  if (node.kind == YamlNode::Kind::scalar) {
    if (reader.check_references(node)) return node.text;
    if (is_pattern_use(use) && node.text == "*") return node.text;
    if (use == Use::request_pattern) check_enum_pattern(reader, node, shape, name);
    if (Value value = scalar_for(shape, node.text); !value.is_null()) return value;
  } else if (holds_text(shape) && shape.enum_values.empty()) {
    // A document. One with references becomes text once they are known, to be escaped properly.
    const Value document = read_untyped(reader, node);
    return is_pattern_use(use) || has_references(document) ? document : Value(to_json(document));
  } else if (node.kind == YamlNode::Kind::list && shape.type == ShapeType::list) {
    Value result = list();
    const std::string item_name = concat("an item of ", name);
    for (const YamlNode& item : node.items) {
      result.push(read_shaped(reader, item, *shape.element.shape, item_name, use));
    }
    return result;
  } else if (node.kind == YamlNode::Kind::map &&
             (shape.type == ShapeType::structure || shape.type == ShapeType::map)) {
    return read_shaped_map(reader, node, shape, name, use);
  }
  reader.refuse(node, concat(name, " must be ", wanted_by(shape), ", not ", describe(node), "."));
  return {};
}

Value read_pattern(Reader& reader, const YamlNode& map, const Side& side, Use use) {
  Value pattern = object();
  for (std::size_t index = 0; index < map.keys.size() && !side.shapes.empty(); ++index) {
    const YamlNode& key = map.keys[index];
    const auto read_as = [&](const Shape* shape) {
      return read_shaped(reader, map.items[index], *shape, key.text, use);
    };
    const Shape* first = nullptr;
    const Shape* fitting = nullptr;
    for (const Shape* shape : side.shapes) {
      const ShapeMember* member = shape->member(key.text);
      if (member == nullptr || fitting != nullptr) continue;
      if (first == nullptr) first = member->shape;
      const std::size_t before = reader.mistake_count();
      read_as(member->shape);
      if (reader.mistake_count() == before) fitting = member->shape;
      reader.forget_mistakes_after(before);
    }
    if (first == nullptr) {
      reader.refuse(key, no_such_member(side.owner, key.text, side.shapes));
    } else {
      pattern.append(key.text, read_as(fitting != nullptr ? fitting : first));
    }
  }
  return pattern;
}

Value read_untyped(Reader& reader, const YamlNode& node) {
  if (node.kind == YamlNode::Kind::null) return {};
  if (node.kind == YamlNode::Kind::scalar) {
    reader.check_references(node);
    const Value value = to_value(node);
    return value.is_number() && value.to_text() != node.text ? Value(node.text) : value;
  }
  Value result = node.kind == YamlNode::Kind::list ? list() : object();
  for (std::size_t index = 0; index < node.items.size(); ++index) {
    Value item = read_untyped(reader, node.items[index]);
    if (result.is_list()) {
      result.push(std::move(item));
    } else {
      reader.check_references(node.keys[index]);
      result.append(node.keys[index].text, std::move(item));
    }
  }
  return result;
}

Value conformed(const Value& value, const Shape& shape) {
  if (value.is_null() || shape.type == ShapeType::document) return value;
  if (holds_text(shape)) return value.is_string() ? value : Value(value.to_text());
  if (value.is_string()) return scalar_for(shape, value).value_or(value);
  Value result = value;
  if (value.is_list() && shape.type == ShapeType::list) {
    for (Value& item : result.edit_items()) item = conformed(item, *shape.element.shape);
  }
  for (const Member& given : value.members()) {
    const ShapeMember* member =
        shape.type == ShapeType::map ? &shape.element : shape.member(given.key);
    if (member != nullptr) result.edit(given.key) = conformed(given.value, *member->shape);
  }
  return result;
}

}  // namespace squall
