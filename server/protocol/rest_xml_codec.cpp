// REST-XML, for S3 and Route 53: members travel in the URI, the query, headers and an XML body.

#include <algorithm>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "protocol/aws_chunked.hpp"
#include "protocol/codec.hpp"
#include "protocol/form.hpp"
#include "protocol/rest_route.hpp"
#include "protocol/scalar.hpp"
#include "protocol/xml_reader.hpp"
#include "protocol/xml_writer.hpp"

namespace squall {
namespace {

using RestLocation = ShapeMember::Location;

bool is_s3(const ServiceModel* service) {
  return !service || service->name == "s3";
}

bool has_body_members(const Shape& shape) {
  return std::any_of(shape.members.begin(), shape.members.end(), [](const ShapeMember& member) {
    return member.location == RestLocation::body;
  });
}

// Adds one occurrence of a header or query parameter to what was read of the member so far.
void read_rest_text(Value& read, const ShapeMember& member, std::string text) {
  const Shape& shape = *member.shape;
  if (shape.type != Shape::Type::list) {
    read = parse_scalar(shape, std::move(text), member.wire_name);
  } else if (member.location == RestLocation::query) {
    read.push(parse_scalar(*shape.element.shape, std::move(text), member.wire_name));
  } else {
    for (const std::string& item : split(text, ',')) {
      read.push(parse_scalar(*shape.element.shape, std::string(trim(item)), member.wire_name));
    }
  }
}

// Null if the request does not have the member, or if it belongs in the body.
Value read_outside_body(const ShapeMember& member, const HttpRequest& request,
                        const Value& labels) {
  const std::string& wire_name = member.wire_name;
  Value read;
  if (member.location == RestLocation::uri) {
    read_rest_text(read, member, labels[wire_name].str());
  } else if (member.location == RestLocation::query) {
    for_each_field(query_of(request.target), [&](std::string_view name, std::string_view value) {
      if (name == wire_name) read_rest_text(read, member, url_decode(value, true));
    });
  } else if (member.location == RestLocation::header) {
    for (const auto& [name, value] : request.headers) {
      if (equal_ignoring_case(name, wire_name)) read_rest_text(read, member, value);
    }
  } else if (member.location == RestLocation::header_map) {
    for (const auto& [name, value] : request.headers) {
      if (!equal_ignoring_case(Text(name).substr(0, wire_name.size()), wire_name)) continue;
      read.set(lower(Text(name).substr(wire_name.size())), value);
    }
  }
  return read;
}

Value read_rest_body(const Shape& input, const std::string& body) {
  const ShapeMember* payload = input.payload;
  if (payload && payload->shape->type == Shape::Type::blob) return object({{payload->name, body}});
  if (body.empty()) return object();
  if (!payload) return has_body_members(input) ? read_xml(input, body) : object();
  const bool is_xml = payload->shape->type == Shape::Type::structure;
  return object({{payload->name, is_xml ? read_xml(*payload->shape, body) : Value(body)}});
}

Value read_rest_request(const OperationModel& operation, const HttpRequest& request) {
  const bool is_route53 = operation.service->name == "route53";
  const char* code = is_route53 ? "InvalidInput" : "InvalidArgument";
  try {
    const Value labels = uri_labels(operation, request);
    Value input = object();
    for (const ShapeMember& member : operation.input->members) {
      input.set(member.name, read_outside_body(member, request, labels));
    }
    if (!is_route53) code = "MalformedXML";
    input.update(read_rest_body(*operation.input, request.body));
    return input;
  } catch (MalformedRequest& malformed) {
    malformed.code = code;
    throw;
  }
}

Value decode_rest_xml(const OperationModel& operation, const HttpRequest& request) {
  if (is_aws_chunked(request)) return read_rest_request(operation, without_aws_chunks(request));
  return read_rest_request(operation, request);
}

void add_rest_header(HttpResponse& response, std::string name, std::string value) {
  response.headers.push_back(
      {without_control_characters(std::move(name)), without_control_characters(std::move(value))});
}

HttpResponse start_rest_response(const ServiceModel* service, int status, Text request_id) {
  HttpResponse response{.status = status};
  const bool is_route53 = service && service->name == "route53";
  add_rest_header(response, is_route53 ? "x-amzn-RequestId" : "x-amz-request-id",
                  std::string(request_id));
  return response;
}

std::string header_text(const Shape& shape, const Value& value) {
  if (shape.type == Shape::Type::list) return join(value, ",");
  return format_scalar(shape, value, Shape::TimeFormat::http_date);
}

void write_rest_headers(HttpResponse& response, const OperationModel& operation,
                        const Value& output) {
  for (const ShapeMember& member : operation.output->members) {
    const Value& value = output[member.name];
    if (value.is_null()) continue;
    // Only HEAD may state a length that is not the body's.
    if (member.wire_name == "Content-Length" && operation.http.method != "HEAD") continue;
    if (member.wire_name == "Content-Range") response.status = 206;
    if (member.location == RestLocation::header) {
      add_rest_header(response, member.wire_name, header_text(*member.shape, value));
    } else if (member.location == RestLocation::header_map) {
      for (const auto& [key, item] : value.members()) {
        add_rest_header(response, member.wire_name + key, item.to_text());
      }
    }
  }
}

void write_rest_document(HttpResponse& response, const OperationModel& operation, Text root,
                         const Shape& shape, const Value& value) {
  add_rest_header(response, "Content-Type",
                  is_s3(operation.service) ? "application/xml" : "text/xml");
  XmlWriter xml(response.body);
  xml.declaration();
  xml.open(root, "", operation.service->xml_namespace);
  // GetBucketLocation's one member is the root element itself.
  if (operation.name == "GetBucketLocation") {
    xml.text(value[root].to_text());
  } else {
    xml.members(shape, value);
  }
  xml.close(root);
}

HttpResponse encode_rest_xml(const OperationModel& operation, const Value& output,
                             Text request_id) {
  HttpResponse response = start_rest_response(operation.service, operation.http.status, request_id);
  write_rest_headers(response, operation, output);
  if (operation.http.method == "HEAD" || response.status == 204) return response;

  const Shape& shape = *operation.output;
  if (const ShapeMember* payload = shape.payload) {
    const Value& value = output[payload->name];
    if (payload->shape->type != Shape::Type::structure) {
      response.body = value.to_text();
    } else if (!value.is_null()) {
      write_rest_document(response, operation, payload->wire_name, *payload->shape, value);
    }
  } else if (has_body_members(shape) || (operation.has_output && !is_s3(operation.service))) {
    write_rest_document(response, operation, operation.http.xml_root, shape, output);
  }
  return response;
}

HttpResponse encode_rest_xml_error(const ResolvedError& error, Text request_id) {
  if (!is_s3(error.service)) return query_codec.encode_error(error, request_id);
  HttpResponse response = start_rest_response(error.service, error.status, request_id);
  add_rest_header(response, "Content-Type", "application/xml");
  XmlWriter xml(response.body);
  xml.declaration();
  xml.open("Error");
  xml.element("Code", error.code);
  xml.element("Message", error.message);
  // S3 adds details that its model does not have, such as BucketName and x-amz-delete-marker.
  for (const auto& [key, value] : error.members.members()) {
    if (key.starts_with("x-amz-")) {
      add_rest_header(response, key, value.to_text());
    } else {
      xml.element(key, value.to_text());
    }
  }
  xml.element("RequestId", request_id);
  xml.close("Error");
  return response;
}

}  // namespace

const Codec rest_xml_codec{decode_rest_xml, encode_rest_xml, encode_rest_xml_error, "MalformedXML"};

}  // namespace squall
