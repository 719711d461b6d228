#include "tests/fuzz/mutator.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <map>

#include "base/json.hpp"
#include "base/text.hpp"
#include "base/yaml.hpp"
#include "protocol/validate.hpp"

// Weak, because the program that only replays inputs has no libFuzzer.
extern "C" __attribute__((weak)) std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size,
                                                              std::size_t most);

namespace squall::fuzz {
namespace {

constexpr std::size_t examples_kept = 8;
constexpr int deepest_invention = 6;

std::vector<Value>& examples_of(const Shape& shape) {
  static std::map<const Shape*, std::vector<Value>> examples;
  return examples[&shape];
}

// "RoleArn" may be filled from an "Arn", and "Id" from a "PortfolioId".
bool are_akin(Text left, Text right) {
  if (left.ends_with('s')) left.remove_suffix(1);
  return !left.empty() && !right.empty() && (left.ends_with(right) || right.ends_with(left));
}

}  // namespace

std::string mutated_bytes(Text bytes, std::size_t most) {
  std::string buffer(bytes.substr(0, most));
  const std::size_t size = buffer.size();
  buffer.resize(most);
  buffer.resize(LLVMFuzzerMutate(reinterpret_cast<std::uint8_t*>(buffer.data()), size, most));
  return buffer;
}

void Mutator::draw_on(const Value& tree, Text name) {
  parts_.push_back({std::string(name), tree});
  for (const Value& item : tree) draw_on(item, name);
  for (const auto& [key, value] : tree.members()) draw_on(value, key);
}

void Mutator::learn(const Shape& shape, const Value& value) {
  std::vector<Value>& examples = examples_of(shape);
  if (examples.size() < examples_kept) examples.emplace_back();
  (examples.back().is_null() ? examples.back() : examples[below(examples.size())]) = value;
  if (shape.type == Shape::Type::list) {
    for (const Value& item : value) learn(*shape.element.shape, item);
  }
  for (const auto& [key, inner] : value.members()) {
    if (const ShapeMember* member = shape.member(key)) learn(*member->shape, inner);
  }
}

Member Mutator::any_part() {
  return parts_.empty() ? Member{"a", "a"} : parts_[below(parts_.size())];
}

void Mutator::change(Value& tree, const Shape* shape, Text name) {
  if (shape != nullptr && shape->type == Shape::Type::document) shape = nullptr;
  const Shape* element = shape != nullptr ? shape->element.shape : nullptr;
  const bool is_leaf = !tree.is_list() && !tree.is_object();
  if (one_in(is_leaf ? 2 : 10)) {
    const Value oddities = list({"", list(), object(), true, list({tree}), odd_number(nullptr)});
    tree = shape != nullptr ? invent(*shape, name)
           : one_in(2)      ? any_part().value
                            : oddities.at(below(oddities.size()));
  } else if (tree.is_list()) {
    change_list(tree, element, name);
  } else if (tree.is_object() && shape != nullptr && !shape->members.empty()) {
    change_structure(tree, *shape);
  } else if (tree.is_object()) {
    change_object(tree, element);
  } else if (tree.is_string()) {
    change_text(tree);
  } else {
    tree = tree.is_bool() ? Value(!tree.is_true()) : odd_number(shape);
  }
}

void Mutator::change_list(Value& items, const Shape* element, Text name) {
  const std::size_t index = below(items.size());
  if (items.empty() || one_in(8)) {
    items.push(element != nullptr ? invent(*element, name) : any_part().value);
  } else if (one_in(8)) {
    items.push(items.at(index));
  } else if (one_in(6)) {
    items.erase_at(index);
  } else {
    change(items.edit_at(index), element, name);
  }
}

void Mutator::change_structure(Value& structure, const Shape& shape) {
  const ShapeMember* member = &shape.members[below(shape.members.size())];
  if (!structure.empty() && !one_in(3)) {
    const ShapeMember* present = shape.member(structure.members()[below(structure.size())].key);
    if (present != nullptr) member = present;
  }
  if (!structure.has(member->name)) {
    structure.set(member->name, invent(*member->shape, member->name));
  } else if (!member->required && one_in(4)) {
    structure.erase(member->name);
  } else {
    change(structure.edit(member->name), member->shape, member->name);
  }
}

void Mutator::change_object(Value& members, const Shape* element) {
  if (members.empty() || one_in(8)) {
    const Member part = any_part();
    members.set(part.key, element != nullptr ? invent(*element, part.key) : part.value);
    return;
  }
  const Member chosen = members.members()[below(members.size())];
  if (!one_in(5)) return change(members.edit(chosen.key), element, chosen.key);
  members.erase(chosen.key);
  if (one_in(2)) members.set(mutated_bytes(chosen.key, chosen.key.size() + 20), chosen.value);
}

// Policies, templates and Cloud Control's properties are documents inside a string.
void Mutator::change_text(Value& text) {
  Value inner = try_parse_json(text).value_or(Value());
  if ((inner.is_object() || inner.is_list()) && !one_in(10)) {
    draw_on(inner);
    change(inner, nullptr);
    text = to_json(inner);
  } else {
    text = mutated_bytes(text, text.size() + 40);
  }
}

Value Mutator::invent(const Shape& shape, Text name, int depth) {
  const std::vector<Value>& examples = examples_of(shape);
  const bool has_parts = shape.type <= Shape::Type::map;
  if (has_parts && !examples.empty() && one_in(3)) return examples[below(examples.size())];
  const auto least = static_cast<std::size_t>(shape.min.value_or(0));
  Value made = shape.type == Shape::Type::list ? list() : object();
  switch (shape.type) {
    case Shape::Type::structure:
      return invent_structure(shape, depth);
    case Shape::Type::list:
    case Shape::Type::map:
      for (std::size_t left = depth > deepest_invention ? 0 : std::max(least, below(3)); left > 0;
           --left) {
        Value item = invent(*shape.element.shape, name, depth + 1);
        if (made.is_list()) {
          made.push(std::move(item));
        } else {
          made.set(invent(*shape.key.shape), std::move(item));
        }
      }
      return made;
    case Shape::Type::string:
    case Shape::Type::blob:
      return invent_text(shape, name);
    case Shape::Type::boolean:
      return one_in(2);
    case Shape::Type::document:
      return any_part().value;
    default:
      return odd_number(&shape);
  }
}

Value Mutator::invent_structure(const Shape& shape, int depth) {
  Value made = object();
  if (depth > deepest_invention) return made;
  const std::size_t chosen = below(shape.members.size());
  for (std::size_t index = 0; index < shape.members.size(); ++index) {
    const ShapeMember& member = shape.members[index];
    if (member.required || index == chosen || (!shape.is_union && one_in(4 + 2 * depth))) {
      made.set(member.name, invent(*member.shape, member.name, depth + 1));
    }
  }
  return made;
}

Value Mutator::invent_text(const Shape& shape, Text name) {
  if (!shape.enum_values.empty()) return shape.enum_values[below(shape.enum_values.size())];
  std::vector<Value> candidates;
  for (const Member& part : parts_) {
    if (part.value.is_string() && are_akin(name, part.key)) candidates.push_back(part.value);
  }
  if (candidates.empty() || one_in(5)) candidates = examples_of(shape);
  std::ranges::shuffle(candidates, random_);
  candidates.resize(one_in(10) ? 0 : std::min<std::size_t>(candidates.size(), 3));
  candidates.push_back(one_in(4) ? Value("") : any_part().value);
  for (const Value& candidate : candidates) {
    if (candidate.is_string() && validate(shape, candidate).empty()) return candidate;
  }
  return std::string(static_cast<std::size_t>(std::max(shape.min.value_or(1), 1.0)), 'a');
}

// Within the shape's bounds, and often at one of them.
Value Mutator::odd_number(const Shape* shape) {
  const bool is_int32 = shape != nullptr && shape->type == Shape::Type::integer && !shape->is_long;
  const double edge = is_int32 ? std::numeric_limits<std::int32_t>::max() : 9e18;
  const double least = shape != nullptr ? shape->min.value_or(-edge) : -edge;
  const double most = shape != nullptr ? shape->max.value_or(edge) : edge;
  const std::array<double, 8> choices{-edge, edge, -1, 0, 1, 2, 60, 1.0 * below(70'000)};
  const double number = std::max(least, std::min(most, choices[below(choices.size())]));
  if (shape != nullptr && shape->type == Shape::Type::real) return number;
  return static_cast<std::int64_t>(std::clamp(number, -edge, edge));
}

std::string mutated_document(Text input, Mutator& mutator) {
  try {
    Value document = to_value(parse_yaml(input));
    mutator.draw_on(document);
    mutator.change(document, nullptr);
    return to_json(document);
  } catch (const YamlError&) {
    return "";
  }
}

}  // namespace squall::fuzz
