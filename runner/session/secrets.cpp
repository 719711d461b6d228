#include "runner/session/secrets.hpp"

#include "base/json.hpp"
#include "base/text.hpp"

namespace squall::runner {

void Secrets::add(const Value& value) {
  // A shorter one would blot out ordinary words.
  constexpr std::size_t shortest = 6;
  constexpr std::size_t most = 1000;
  if (value.str().size() >= shortest && texts_.size() < most) {
    const std::string quoted = to_json(value);
    texts_.insert({value.str(), quoted.substr(1, quoted.size() - 2)});
  }
  for (const Value& item : value) add(item);
  for (const Member& member : value.members()) add(member.value);
}

void Secrets::add(const Shape& shape, const Value& value) {
  if (shape.sensitive) return add(value);
  if (shape.type == Shape::Type::list) {
    for (const Value& item : value) add(*shape.element.shape, item);
  }
  for (const auto& [name, part] : value.members()) {
    const ShapeMember* member =
        shape.type == Shape::Type::map ? &shape.element : shape.member(name);
    if (member == nullptr) continue;
    if (member->secret) {
      add(part);
    } else {
      add(*member->shape, part);
    }
  }
}

std::string Secrets::hidden_in(std::string text) const {
  for (const std::string& secret : texts_) {
    if (contains(text, secret)) text = replace_all(text, secret, "***");
  }
  return text;
}

Value Secrets::hidden_in(const Value& value) const {
  if (texts_.empty()) return value;
  if (value.is_string()) return hidden_in(value.str());
  if (!value.is_list() && !value.is_object()) return value;
  Value result = value.is_list() ? list() : object();
  for (const Value& item : value) result.push(hidden_in(item));
  for (const auto& [name, part] : value.members()) result.append(name, hidden_in(part));
  return result;
}

}  // namespace squall::runner
