// What "contains" means for `params`, `response` and `state`.

#include <algorithm>

#include "base/encoding.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "scenario/bindings.hpp"
#include "scenario/reader.hpp"

namespace squall {
namespace {

// `\*` and `\?` are those characters. Every other one, brackets included, stands for itself.
bool pattern_glob_matches(std::string_view pattern, std::string_view text) {
  std::size_t in_pattern = 0;
  std::size_t in_text = 0;
  std::size_t after_star = std::string_view::npos;
  std::size_t star_reach = 0;
  while (in_text < text.size()) {
    const std::string_view rest = pattern.substr(in_pattern);
    const std::size_t escape = rest.starts_with("\\*") || rest.starts_with("\\?") ? 1 : 0;
    if (rest.starts_with('*')) {
      after_star = ++in_pattern;
      star_reach = in_text;
    } else if (rest.starts_with('?')) {
      ++in_pattern;
      in_text += std::max<std::size_t>(utf8_sequence_length(text.substr(in_text)), 1);
    } else if (!rest.empty() && rest[escape] == text[in_text]) {
      in_pattern += 1 + escape;
      ++in_text;
    } else if (after_star != std::string_view::npos) {
      in_pattern = after_star;
      in_text = ++star_reach;
    } else {
      return false;
    }
  }
  return pattern.find_first_not_of('*', in_pattern) == std::string_view::npos;
}

bool looks_like_json(Text text) {
  const std::string_view start = trim(text);
  return start.starts_with('{') || start.starts_with('[');
}

// The object or list that a string holds, else null. IAM answers with its policies URL-encoded.
Value json_inside(const Value& value) {
  if (value.str().starts_with("%7B")) return json_inside(url_decode(value));
  return looks_like_json(value.str()) ? try_parse_json(value).value_or(Value()) : Value();
}

bool is_container(const Value& value) {
  return value.is_list() || value.is_object();
}

bool scalar_matches(const Value& pattern, const Value& actual) {
  if (pattern == actual) return true;
  if (actual.is_null()) return false;
  if (pattern.is_string() && actual.is_string() &&
      pattern_glob_matches(pattern.str(), actual.str())) {
    return true;
  }
  if (const Value document = json_inside(pattern); !document.is_null()) {
    return document == (actual.is_string() ? json_inside(actual) : actual);
  }
  if (is_container(actual)) return pattern.str() == "*";
  if (pattern.is_string() == actual.is_string()) return false;
  // Terraform's state has "80" in one provider release and 80 in the next.
  return pattern_glob_matches(pattern.to_text(), actual.to_text()) ||
         (pattern.is_string() && try_parse_json(pattern).value_or(Value()) == actual);
}

bool some_element_matches(const Value& pattern, const Value& actual) {
  return std::any_of(actual.begin(), actual.end(),
                     [&](const Value& element) { return matches_pattern(pattern, element); });
}

std::string shown_in_mismatch(const Value& value) {
  if (value.is_null()) return "absent";
  const std::string text = in_quotes(value.to_text());
  return value.is_string() ? text : text.substr(1, text.size() - 2);
}

std::string explain_mismatch(const Value& pattern, const Value& actual, const std::string& path) {
  if (is_container(pattern) && actual.is_string()) {
    const Value document = json_inside(actual);
    if (!document.is_null()) return explain_mismatch(pattern, document, path);
  }
  const auto below = [&](const auto& part) {
    return path.empty() ? concat(part) : concat(path, '.', part);
  };
  const std::string subject = path.empty() ? "the value" : path;
  for (const Member& member : pattern.members()) {
    if (!actual.is_object()) break;
    if (matches_pattern(member.value, actual[member.key])) continue;
    return explain_mismatch(member.value, actual[member.key], below(member.key));
  }
  for (const Value& item : pattern) {
    if (!actual.is_list()) break;
    if (some_element_matches(item, actual)) continue;
    if (actual.size() == 1) return explain_mismatch(item, actual.at(0), below(0));
    return concat(subject, " had no element like ", shown_in_mismatch(item), ": it was ",
                  shown_in_mismatch(actual));
  }
  return concat(subject, " was ", shown_in_mismatch(actual), ", not ", shown_in_mismatch(pattern));
}

}  // namespace

bool matches_pattern(const Value& pattern, const Value& actual) {
  if (pattern.is_null()) return actual.is_null();
  if (!is_container(pattern)) return scalar_matches(pattern, actual);
  if (actual.is_string()) {
    const Value document = json_inside(actual);
    return !document.is_null() && matches_pattern(pattern, document);
  }
  if (!actual.is_null() && actual.kind() != pattern.kind()) return false;
  // An empty list cannot be told from an absent one on every protocol. An empty map can.
  if (pattern.empty()) return pattern.is_list() ? actual.empty() : actual.is_object();
  for (const Value& item : pattern) {
    if (!some_element_matches(item, actual)) return false;
  }
  for (const Member& member : pattern.members()) {
    if (!matches_pattern(member.value, actual[member.key])) return false;
  }
  return true;
}

std::optional<std::string> find_mismatch(const Value& pattern, const Value& actual) {
  if (matches_pattern(pattern, actual)) return std::nullopt;
  return explain_mismatch(pattern, actual, "");
}

std::string_view required_text(const Value& pattern) {
  if (looks_like_json(pattern.str())) return {};
  std::string_view longest;
  std::string_view rest = pattern.str();
  while (!rest.empty()) {
    const std::string_view run = rest.substr(0, rest.find_first_of("*?\\"));
    if (run.size() > longest.size()) longest = run;
    rest.remove_prefix(std::min(run.size() + 1, rest.size()));
  }
  return longest;
}

}  // namespace squall
