#include "protocol/scalar.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "base/time.hpp"
#include "protocol/codec.hpp"

namespace squall {
namespace {

constexpr std::size_t longest_excerpt = 2048;
// Years 1 to 9999, which is what the SDKs can read.
constexpr double earliest_timestamp = -62135596800.0;
constexpr double latest_timestamp = 253402300800.0;

std::optional<Value> real_from_text(const std::string& text) {
  char* end = nullptr;
  const double number = std::strtod(text.c_str(), &end);
  if (text.empty() || end != text.c_str() + text.size() || !std::isfinite(number)) return {};
  return number;
}

std::optional<Value> scalar_from_text(Shape::Type type, const std::string& text) {
  switch (type) {
    case Shape::Type::boolean:
      if (equal_ignoring_case(text, "true")) return Value(true);
      if (equal_ignoring_case(text, "false")) return Value(false);
      break;
    case Shape::Type::integer:
      if (const auto number = parse_integer(text)) return Value(*number);
      break;
    case Shape::Type::real:
      return real_from_text(text);
    case Shape::Type::timestamp:
      if (const auto instant = parse_instant(text)) return to_timestamp(*instant);
      break;
    case Shape::Type::blob:
      if (auto bytes = base64_decode(text)) return Value(std::move(*bytes));
      break;
    default:
      break;
  }
  return std::nullopt;
}

bool is_whole_real(const Value& value) {
  return value.kind() == Value::Kind::real && std::abs(value.number()) < 0x1p63 &&
         value.number() == std::trunc(value.number());
}

}  // namespace

bool has_kind_of(const Shape& shape, const Value& value) {
  switch (shape.type) {
    case Shape::Type::structure:
    case Shape::Type::map:
      return value.is_object();
    case Shape::Type::list:
      return value.is_list();
    case Shape::Type::string:
    case Shape::Type::blob:
      return value.is_string();
    case Shape::Type::boolean:
      return value.is_bool();
    case Shape::Type::integer:
      return value.is_integer() &&
             (shape.is_long || (value.integer() >= INT32_MIN && value.integer() <= INT32_MAX));
    case Shape::Type::real:
      return value.is_number();
    case Shape::Type::timestamp:
      return value.is_number() && value.number() >= earliest_timestamp &&
             value.number() < latest_timestamp;
    case Shape::Type::document:
      break;
  }
  return true;
}

std::optional<Value> coerce_scalar(const Shape& shape, const Value& value) {
  if (has_kind_of(shape, value)) return value;
  std::optional<Value> result;
  if (value.is_string()) result = scalar_from_text(shape.type, value.str());
  if (is_whole_real(value)) result = Value(static_cast<std::int64_t>(value.number()));
  return result && has_kind_of(shape, *result) ? result : std::nullopt;
}

Value parse_scalar(const Shape& shape, std::string text, Text place) {
  if (shape.type == Shape::Type::string) return text;
  std::optional<Value> value = scalar_from_text(shape.type, text);
  if (value && has_kind_of(shape, *value)) return std::move(*value);
  if (shape.type == Shape::Type::blob) {
    throw MalformedRequest{concat("Invalid value for ", place, ": expected base64.")};
  }
  throw MalformedRequest{concat("Invalid value '", excerpt(text), "' for ", place, ": expected ",
                                describe_type(shape), ".")};
}

std::string format_scalar(const Shape& shape, const Value& value, Shape::TimeFormat usual_format) {
  if (shape.type == Shape::Type::blob) return base64_encode(value.to_text());
  const std::optional<Value> coerced = coerce_scalar(shape, value);
  if (!coerced) return value.to_text();
  if (coerced->is_bool()) return coerced->is_true() ? "true" : "false";
  if (shape.type == Shape::Type::timestamp) {
    using enum Shape::TimeFormat;
    const auto format = shape.time_format == by_place ? usual_format : shape.time_format;
    if (format == iso8601) return format_iso8601(from_timestamp(*coerced));
    if (format == http_date) return format_http_date(from_timestamp(*coerced));
  }
  return coerced->is_integer() ? std::to_string(coerced->integer()) : coerced->to_text();
}

std::string_view describe_type(const Shape& shape) {
  switch (shape.type) {
    case Shape::Type::structure:
      return "a structure";
    case Shape::Type::list:
      return "a list";
    case Shape::Type::map:
      return "a map";
    case Shape::Type::string:
      return "a string";
    case Shape::Type::boolean:
      return "a boolean";
    case Shape::Type::integer:
      return shape.is_long ? "a 64-bit integer" : "a 32-bit integer";
    case Shape::Type::real:
      return "a number";
    case Shape::Type::timestamp:
      return "a timestamp";
    case Shape::Type::blob:
      return "a blob";
    case Shape::Type::document:
      break;
  }
  return "a document";
}

std::string excerpt(Text text) {
  if (text.size() <= longest_excerpt) return std::string(text);
  std::size_t end = longest_excerpt;
  while (end > 0 && utf8_sequence_length(text.substr(end)) == 0) --end;
  return concat(text.substr(0, end), "...");
}

std::string without_control_characters(std::string text) {
  std::replace_if(
      text.begin(), text.end(), [](unsigned char byte) { return byte < ' ' || byte == 0x7f; }, ' ');
  return text;
}

}  // namespace squall
