// JSON 1.0 and JSON 1.1, which differ only in their content type.

#include "base/encoding.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "protocol/codec.hpp"
#include "protocol/scalar.hpp"

namespace squall {
namespace {

// `place` is the nearest member's name. Unknown members and nulls are dropped, as AWS drops them.
Value read_json_value(const Shape& shape, const Value& json, Text place) {
  const bool comes_as_text =
      shape.type == Shape::Type::blob || shape.type == Shape::Type::timestamp;
  if (comes_as_text && json.is_string()) return parse_scalar(shape, json.str(), place);
  const std::optional<Value> coerced = coerce_scalar(shape, json);
  if (!coerced) {
    throw MalformedRequest{
        concat("Invalid value for ", place, ": expected ", describe_type(shape), ".")};
  }

  if (shape.type == Shape::Type::list) {
    Value items = list();
    for (const Value& item : json) {
      if (!item.is_null()) items.push(read_json_value(*shape.element.shape, item, place));
    }
    return items;
  }
  if (shape.type != Shape::Type::structure && shape.type != Shape::Type::map) return *coerced;

  Value members = object();
  for (const auto& [key, value] : json.members()) {
    const ShapeMember* member = shape.type == Shape::Type::map ? &shape.element : shape.member(key);
    if (member && !value.is_null())
      members.append(key, read_json_value(*member->shape, value, key));
  }
  return members;
}

Value decode_json(const OperationModel& operation, const HttpRequest& request) {
  if (trim(request.body).empty()) return object();
  try {
    return read_json_value(*operation.input, parse_json(request.body), "the request");
  } catch (const JsonError& error) {
    throw MalformedRequest{concat("The request is not valid JSON: ", error.what())};
  }
}

void start_json_item(std::string& out) {
  if (out.back() != '{' && out.back() != '[') out += ',';
}

void write_json_key(std::string& out, Text key) {
  start_json_item(out);
  append_json_string(out, key);
  out += ':';
}

void write_json_value(std::string& out, const Shape& shape, const Value& value);

void write_json_members(std::string& out, const Shape& shape, const Value& value) {
  for (const auto& [key, item] : value.members()) {
    const ShapeMember* member = shape.type == Shape::Type::map ? &shape.element : shape.member(key);
    if (!member || item.is_null()) continue;
    write_json_key(out, key);
    write_json_value(out, *member->shape, item);
  }
}

void write_json_value(std::string& out, const Shape& shape, const Value& value) {
  switch (shape.type) {
    case Shape::Type::structure:
    case Shape::Type::map:
      out += '{';
      write_json_members(out, shape, value);
      out += '}';
      return;
    case Shape::Type::list:
      out += '[';
      for (const Value& item : value) {
        if (item.is_null()) continue;
        start_json_item(out);
        write_json_value(out, *shape.element.shape, item);
      }
      out += ']';
      return;
    case Shape::Type::string:
      if (value.is_string()) return append_json_string(out, value.str());
      [[fallthrough]];
    case Shape::Type::blob:
      return append_json_string(out, format_scalar(shape, value));
    default:
      out += to_json(coerce_scalar(shape, value).value_or(value));
  }
}

template <Protocol version>
HttpResponse start_json_response(int status, Text request_id) {
  return start_response(
      status,
      version == Protocol::json_1_0 ? "application/x-amz-json-1.0" : "application/x-amz-json-1.1",
      request_id);
}

template <Protocol version>
HttpResponse encode_json(const OperationModel& operation, const Value& output, Text request_id) {
  HttpResponse response = start_json_response<version>(200, request_id);
  write_json_value(response.body, *operation.output, output);
  return response;
}

template <Protocol version>
HttpResponse encode_json_error(const ResolvedError& error, Text request_id) {
  HttpResponse response = start_json_response<version>(error.status, request_id);
  // Clients of REST-JSON services, which are not emulated, look here for the code.
  response.headers.push_back({"x-amzn-ErrorType", without_control_characters(error.code)});
  std::string& out = response.body;
  out += '{';
  write_json_key(out, "__type");
  append_json_string(out, error.code);
  // The Go SDK v2 reads the message of a modelled error only as its model spells it.
  write_json_key(out, error.shape && !error.shape->member("message") ? "Message" : "message");
  append_json_string(out, error.message);
  if (error.shape) {
    write_json_members(out, *error.shape, error.members.without({"Message", "message"}));
  }
  out += '}';
  return response;
}

template <Protocol version>
constexpr Codec json_codec{decode_json, encode_json<version>, encode_json_error<version>,
                           "SerializationException"};

}  // namespace

const Codec json_1_0_codec = json_codec<Protocol::json_1_0>;
const Codec json_1_1_codec = json_codec<Protocol::json_1_1>;

}  // namespace squall
