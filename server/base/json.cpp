#include "base/json.hpp"

// RapidJSON's empty stack adds to a null pointer, only to compare the sum.
#ifdef __clang__
#pragma clang attribute push(__attribute__((no_sanitize("pointer-overflow"))), apply_to = function)
#endif
#include <rapidjson/error/en.h>
#include <rapidjson/memorystream.h>
#include <rapidjson/reader.h>
#ifdef __clang__
#pragma clang attribute pop
#endif

#include <array>
#include <charconv>
#include <cmath>
#include <unordered_map>
#include <vector>

#include "base/encoding.hpp"
#include "base/text.hpp"

namespace squall {
namespace {

class ValueBuilder : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, ValueBuilder> {
 public:
  bool Null() { return add({}); }
  bool Bool(bool flag) { return add(flag); }
  bool String(const char* text, rapidjson::SizeType length, bool /*copy*/) {
    return add(std::string_view(text, length));
  }
  // Numbers arrive as text, because RapidJSON's own conversion is either inexact or unsafe.
  bool RawNumber(const char* text, rapidjson::SizeType length, bool /*copy*/) {
    if (const auto integer = parse_integer(std::string_view(text, length))) return add(*integer);
    double real = 0;
    if (std::from_chars(text, text + length, real).ec == std::errc()) return add(real);
    problem = "A number is out of range.";
    return false;
  }
  bool Key(const char* text, rapidjson::SizeType length, bool /*copy*/) {
    pending_.push_back({std::string(text, length), {}});
    return true;
  }
  bool StartObject() { return open(object()); }
  bool StartArray() { return open(list()); }
  bool EndArray(rapidjson::SizeType /*count*/) { return close(); }
  bool EndObject(rapidjson::SizeType count) {
    const std::span<Member> members = std::span(pending_).last(count);
    Value& result = open_.back();
    if (count <= few_members) {
      for (Member& member : members) result.edit(member.key) = std::move(member.value);
    } else {
      std::unordered_map<std::string_view, Member*> last;
      for (Member& member : members) last[member.key] = &member;
      for (Member& member : members) {
        if (last[member.key] == &member) result.append(member.key, std::move(member.value));
      }
    }
    pending_.resize(pending_.size() - count);
    return close();
  }

  Value root;
  std::string problem;

 private:
  // Up to here, looking for a repeated name one by one beats a hash table.
  static constexpr std::size_t few_members = 32;

  bool add(Value value) {
    if (open_.empty()) {
      root = std::move(value);
    } else if (open_.back().is_list()) {
      open_.back().push(std::move(value));
    } else {
      pending_.back().value = std::move(value);
    }
    return true;
  }

  bool open(Value container) {
    if (open_.size() >= static_cast<std::size_t>(max_nesting)) {
      problem = concat("Nesting is deeper than ", max_nesting, " levels.");
      return false;
    }
    open_.push_back(std::move(container));
    return true;
  }

  bool close() {
    Value finished = std::move(open_.back());
    open_.pop_back();
    return add(std::move(finished));
  }

  std::vector<Value> open_;
  std::vector<Member> pending_;  // the members of every open object
};

void start_json_line(std::string& out, int depth) {
  if (depth >= 0) out.append(1, '\n').append(static_cast<std::size_t>(depth) * 2, ' ');
}

// A negative depth means one line.
void append_json(std::string& out, const Value& value, int depth) {
  if (value.is_string()) return append_json_string(out, value);
  if (value.is_integer()) {
    out += std::to_string(value.integer());
  } else if (value.is_number()) {
    append_json_number(out, value.number());
  } else if (value.is_bool()) {
    out += value.is_true() ? "true" : "false";
  } else if (value.is_null()) {
    out += "null";
  } else {
    const int inner = depth < 0 ? depth : depth + 1;
    out += value.is_list() ? '[' : '{';
    for (const Value& item : value) {
      start_json_line(out, inner);
      append_json(out, item, inner);
      out += ',';
    }
    for (const auto& [key, member] : value.members()) {
      start_json_line(out, inner);
      append_json_string(out, key);
      out += depth < 0 ? ":" : ": ";
      append_json(out, member, inner);
      out += ',';
    }
    if (!value.empty()) {
      out.pop_back();
      start_json_line(out, depth);
    }
    out += value.is_list() ? ']' : '}';
  }
}

}  // namespace

Value parse_json(Text text) {
  ValueBuilder builder;
  rapidjson::MemoryStream stream(text.data(), text.size());
  rapidjson::Reader reader;
  const auto result = reader.Parse<rapidjson::kParseNumbersAsStringsFlag>(stream, builder);
  if (result.IsError()) {
    const std::string cause =
        builder.problem.empty() ? rapidjson::GetParseError_En(result.Code()) : builder.problem;
    throw JsonError(concat("Invalid JSON at offset ", result.Offset(), ": ", cause));
  }
  // RapidJSON takes a NUL byte for the end of the text.
  if (stream.Tell() != text.size()) {
    throw JsonError(concat("Invalid JSON at offset ", stream.Tell(), ": Unexpected NUL byte."));
  }
  return std::move(builder.root);
}

std::optional<Value> try_parse_json(Text text) {
  try {
    return parse_json(text);
  } catch (const JsonError&) {
    return std::nullopt;
  }
}

std::string to_json(const Value& value) {
  std::string out;
  append_json(out, value, -1);
  return out;
}

std::string to_pretty_json(const Value& value) {
  std::string out;
  append_json(out, value, 0);
  return out;
}

void append_json_string(std::string& out, Text text) {
  out += '"';
  std::size_t copied = 0;
  for (std::size_t at = 0; at < text.size();) {
    const auto byte = static_cast<unsigned char>(text[at]);
    const bool is_special = byte < 0x20 || byte == '"' || byte == '\\';
    const std::size_t length = byte < 0x80 ? 1 : utf8_sequence_length(text.substr(at));
    if (!is_special && length != 0) {
      at += length;
      continue;
    }
    out.append(text.substr(copied, at - copied));
    constexpr std::string_view escaped = "\"\\\n\r\t";
    if (const std::size_t index = escaped.find(text[at]); index != std::string_view::npos) {
      out.append(1, '\\').append(1, "\"\\nrt"[index]);
    } else {
      out += is_special ? "\\u00" + hex_encode(text.substr(at, 1)) : "\\ufffd";
    }
    copied = ++at;
  }
  out.append(text.substr(copied)).append(1, '"');
}

void append_json_number(std::string& out, double number) {
  if (!std::isfinite(number)) {
    out += "null";
    return;
  }
  // Plain digits wherever that is reasonable: 1700000000, not 1.7e+09.
  const double size = std::abs(number);
  const auto format = size == 0 || (size >= 1e-6 && size < 1e19) ? std::chars_format::fixed
                                                                 : std::chars_format::scientific;
  std::array<char, 48> digits{};
  out.append(digits.data(),
             std::to_chars(digits.data(), digits.data() + digits.size(), number, format).ptr);
}

}  // namespace squall
