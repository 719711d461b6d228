// A client's view of a value.

#include "protocol/validate.hpp"

namespace squall {
namespace {

const ShapeMember* described_by(const Shape& shape, Text key) {
  return shape.type == Shape::Type::map ? &shape.element : shape.member(key);
}

bool has_named_parts(const Shape& shape, const Value& value) {
  return value.is_object() &&
         (shape.type == Shape::Type::structure || shape.type == Shape::Type::map);
}

}  // namespace

Value project(const Shape& shape, const Value& value) {
  if (shape.type == Shape::Type::list && value.is_list()) {
    Value items = list();
    for (const Value& item : value) {
      if (!item.is_null()) items.push(project(*shape.element.shape, item));
    }
    return items;
  }
  if (value.is_null() && shape.type == Shape::Type::structure) return object();
  if (!has_named_parts(shape, value)) return value;
  Value members = object();
  for (const auto& [key, item] : value.members()) {
    const ShapeMember* member = described_by(shape, key);
    if (member && !item.is_null()) members.append(key, project(*member->shape, item));
  }
  return members;
}

}  // namespace squall
