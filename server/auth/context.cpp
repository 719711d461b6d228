#include "auth/context.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace squall {
namespace {

// No policy may hold these characters, so they can stand for wildcards that are not wild.
constexpr char plain_star = '\x01';
constexpr char plain_question_mark = '\x02';

std::string with_plain_wildcards(Text text) {
  std::string plain(text);
  std::replace(plain.begin(), plain.end(), '*', plain_star);
  std::replace(plain.begin(), plain.end(), '?', plain_question_mark);
  return plain;
}

// ${key} or ${key, 'default'}
struct Variable {
  std::size_t start = 0;
  std::size_t end = 0;
  std::string_view key;
  std::optional<std::string_view> fallback;
};

std::optional<Variable> next_variable(std::string_view text, std::size_t from) {
  const std::size_t start = text.find("${", from);
  const std::size_t close = text.find('}', start);
  if (close == std::string_view::npos) return std::nullopt;
  const std::string_view inside = text.substr(start + 2, close - start - 2);
  Variable variable{start, close + 1, trim(inside.substr(0, inside.find(','))), std::nullopt};
  if (one_of(variable.key, {"*", "?", "$"})) variable.fallback = variable.key;
  const std::size_t opening = inside.find('\'');
  const std::size_t closing = inside.rfind('\'');
  if (opening < closing) variable.fallback = inside.substr(opening + 1, closing - opening - 1);
  return variable;
}

}  // namespace

void RequestContext::set(Text key, const Value& values) {
  if (values.is_null()) return;
  Value texts = list();
  for (const Value& value : one_or_many(values)) texts.push(value.to_text());
  keys_.set(lower(key), texts);
}

void RequestContext::set_tags(Text prefix, const Value& tags) {
  for (const auto& [key, value] : tags.members()) set(concat(prefix, "/", key), value);
}

const Value& RequestContext::find(Text key) const {
  return keys_[lower(key)];
}

std::optional<std::string> RequestContext::expand(Text pattern) const {
  std::string expanded;
  std::size_t done = 0;
  while (const auto variable = next_variable(pattern, done)) {
    const Value& values = find(variable->key);
    if (values.size() != 1 && !variable->fallback) return std::nullopt;
    expanded += pattern.substr(done, variable->start - done);
    expanded += with_plain_wildcards(values.size() == 1 ? Text(values.at(0)) : *variable->fallback);
    done = variable->end;
  }
  return expanded.append(pattern.substr(done));
}

bool pattern_matches(Text pattern, Text text) {
  return glob_match(pattern, with_plain_wildcards(text));
}

std::string literal_text(Text expanded) {
  std::string text(expanded);
  std::replace(text.begin(), text.end(), plain_star, '*');
  std::replace(text.begin(), text.end(), plain_question_mark, '?');
  return text;
}

Value variables_in(Text text) {
  Value keys = list();
  std::size_t done = 0;
  while (const auto variable = next_variable(text, done)) {
    if (!one_of(variable->key, {"*", "?", "$"})) keys.push(variable->key);
    done = variable->end;
  }
  return keys;
}

}  // namespace squall
