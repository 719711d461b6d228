#pragma once

#include <optional>
#include <string>

#include "protocol/model.hpp"

namespace squall {

// Scalars as text, the form that they take in forms, XML, URIs and headers.

// Throws MalformedRequest, which names `place`, if the text is not of the shape's type.
Value parse_scalar(const Shape& shape, std::string text, Text place);

// Takes any kind of value. A timestamp whose shape names no format gets `usual_format`.
std::string format_scalar(const Shape& shape, const Value& value,
                          Shape::TimeFormat usual_format = Shape::TimeFormat::iso8601);

// A boolean, number or timestamp given as another kind, such as "5" or 5.0 for an integer, as the
// shape's own kind. Nothing if it cannot be read so.
std::optional<Value> coerce_scalar(const Shape& shape, const Value& value);

// Whether the value is of the kind in which the shape's type is held, and within its bits.
bool has_kind_of(const Shape& shape, const Value& value);

// "an integer", "a list".
std::string_view describe_type(const Shape& shape);

// The start of a client's text, short enough for a message.
std::string excerpt(Text text);

// Fit for the name or value of a header.
std::string without_control_characters(std::string text);

}  // namespace squall
