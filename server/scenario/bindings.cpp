#include "scenario/bindings.hpp"

#include "base/text.hpp"
#include "scenario/reader.hpp"
#include "scenario/shapes.hpp"

namespace squall {
namespace {

std::string unbound_reason(const Value& parent, Text parent_path, Text part) {
  std::vector<std::string> names;
  for (const Member& member : parent.members()) {
    if (!member.value.is_null()) names.push_back(member.key);
  }
  const std::string hint = suggest(part, names);
  if (parent_path.empty()) return concat("nothing is named ", in_quotes(part), " yet.", hint);
  if (parent.is_list()) return concat(parent_path, " is a list of ", parent.size(), ".");
  return concat(parent_path, " has no ", in_quotes(part), ".", hint);
}

const Value& look_up_binding(const Value& bindings, Text path) {
  const Value* value = &bindings;
  std::string walked;
  for (const std::string& part : split(path, '.')) {
    const Value& next = value->at_path(part);
    if (next.is_null()) {
      throw UnboundName(
          concat("${{ ", path, " }} has no value: ", unbound_reason(*value, walked, part)));
    }
    walked = walked.empty() ? part : concat(walked, '.', part);
    value = &next;
  }
  return *value;
}

Value substitute_text(Text text, const Value& bindings) {
  std::string result;
  std::string_view rest = text;
  while (const std::optional<Reference> reference = next_reference(rest)) {
    const Value& value = look_up_binding(bindings, reference->path);
    const bool is_first = rest.size() == text.size();
    if (is_first && reference->before.empty() && reference->after.empty()) return value;
    result += concat(reference->before, value.to_text());
    rest = reference->after;
  }
  return concat(result, rest);
}

}  // namespace

std::optional<Reference> next_reference(Text text) {
  const std::size_t open = text.find("${{");
  const std::size_t close = open == Text::npos ? open : text.find("}}", open);
  if (close == Text::npos) return std::nullopt;
  return Reference{text.substr(0, open), trim(text.substr(open + 3, close - open - 3)),
                   text.substr(close + 2)};
}

bool has_references(const Value& value) {
  if (value.is_string()) return next_reference(value).has_value();
  for (const Value& item : value) {
    if (has_references(item)) return true;
  }
  for (const Member& member : value.members()) {
    if (next_reference(member.key) || has_references(member.value)) return true;
  }
  return false;
}

Value substitute(const Value& value, const Value& bindings) {
  if (!has_references(value)) return value;
  if (value.is_string()) return substitute_text(value, bindings);
  Value result = value.is_list() ? list() : object();
  for (const Value& item : value) result.push(substitute(item, bindings));
  for (const Member& member : value.members()) {
    result.append(substitute_text(member.key, bindings).to_text(),
                  substitute(member.value, bindings));
  }
  return result;
}

Value substitute(const Value& value, const Value& bindings, const Shape& shape) {
  return conformed(substitute(value, bindings), shape);
}

}  // namespace squall
