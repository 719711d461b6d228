// The two views of a value that its shape gives: a client's, and a journal's.

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "protocol/validate.hpp"

namespace squall {
namespace {

constexpr std::string_view secret_mask = "***";
constexpr std::size_t longest_shown_blob = 1024;

const ShapeMember* described_by(const Shape& shape, Text key) {
  return shape.type == Shape::Type::map ? &shape.element : shape.member(key);
}

bool has_named_parts(const Shape& shape, const Value& value) {
  return value.is_object() &&
         (shape.type == Shape::Type::structure || shape.type == Shape::Type::map);
}

bool is_readable_blob(const std::string& bytes) {
  return bytes.size() <= longest_shown_blob && is_utf8(bytes) &&
         bytes.find('\0') == std::string::npos;
}

// Nothing if the value can be shown as it is, which spares most requests a copy.
std::optional<Value> masked_if_needed(const Shape& shape, const Value& value, bool secret) {
  if (value.is_null()) return std::nullopt;
  if (secret) return secret_mask;
  if (shape.type == Shape::Type::blob && !is_readable_blob(value.str())) {
    return concat('<', value.size(), " bytes>");
  }

  std::optional<Value> result;
  const auto copy = [&]() -> Value& { return result ? *result : result.emplace(value); };
  if (shape.type == Shape::Type::list && value.is_list()) {
    for (std::size_t index = 0; index < value.size(); ++index) {
      auto item = masked_if_needed(*shape.element.shape, value.at(index), shape.element.secret);
      if (item) copy().edit_at(index) = std::move(*item);
    }
  } else if (has_named_parts(shape, value)) {
    for (const auto& [key, original] : value.members()) {
      const ShapeMember* member = described_by(shape, key);
      if (!member) continue;
      auto item = masked_if_needed(*member->shape, original, member->secret);
      if (item) copy().set(key, std::move(*item));
    }
  }
  return result;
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

Value masked(const Shape& shape, const Value& value) {
  return masked_if_needed(shape, value, shape.sensitive).value_or(value);
}

}  // namespace squall
