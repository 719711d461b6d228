#pragma once

#include <optional>
#include <string>

#include "base/value.hpp"

namespace squall {

// The condition keys of a request. Their names ignore case.
class RequestContext {
 public:
  // One value or a list of them. Null sets nothing.
  void set(Text key, const Value& values);
  // PREFIX/KEY for each member of `tags`.
  void set_tags(Text prefix, const Value& tags);
  void update(const RequestContext& other) { keys_.update(other.keys_); }

  // A list of strings, or null if the request has no such key.
  const Value& find(Text key) const;

  // With each ${variable} replaced; nothing if one has no value. The result is for
  // `pattern_matches`, and a wildcard that a variable brings matches only itself.
  std::optional<std::string> expand(Text pattern) const;

 private:
  Value keys_;
};

// `*` is any run of characters and `?` any one.
bool pattern_matches(Text pattern, Text text);
// An expanded pattern as plain text.
std::string literal_text(Text expanded);

// The keys that the ${variables} of a text name.
Value variables_in(Text text);

}  // namespace squall
