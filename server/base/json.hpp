#pragma once

#include <optional>
#include <stdexcept>

#include "base/value.hpp"

namespace squall {

// Every parser stops at this depth, so code that walks a Value may recurse.
constexpr int max_nesting = 256;

struct JsonError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Throws JsonError, which names the offset. Of two members with one name the last wins.
Value parse_json(Text text);
std::optional<Value> try_parse_json(Text text);

// Always valid JSON: bytes that are not UTF-8 become U+FFFD.
std::string to_json(const Value& value);
std::string to_pretty_json(const Value& value);
void append_json_string(std::string& out, Text text);
void append_json_number(std::string& out, double number);

}  // namespace squall
