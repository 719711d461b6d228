// EC2's variant of the query protocol: flat lists in the form, and envelopes of its own.

#include "protocol/codec.hpp"
#include "protocol/form_reader.hpp"
#include "protocol/xml_writer.hpp"

namespace squall {
namespace {

constexpr std::string_view ec2_content_type = "text/xml;charset=UTF-8";

HttpResponse encode_ec2(const OperationModel& operation, const Value& output, Text request_id) {
  HttpResponse response = start_response(200, ec2_content_type, request_id);
  XmlWriter xml(response.body);
  xml.declaration();
  xml.open(operation.name, "Response", operation.service->xml_namespace);
  xml.element("requestId", request_id);
  if (!operation.has_output) xml.element("return", "true");
  xml.members(*operation.output, output);
  xml.close(operation.name, "Response");
  return response;
}

HttpResponse encode_ec2_error(const ResolvedError& error, Text request_id) {
  HttpResponse response = start_response(error.status, ec2_content_type, request_id);
  XmlWriter xml(response.body);
  xml.declaration();
  xml.open("Response");
  xml.open("Errors");
  xml.open("Error");
  xml.error_members(error);
  xml.close("Error");
  xml.close("Errors");
  xml.element("RequestID", request_id);
  xml.close("Response");
  return response;
}

}  // namespace

const Codec ec2_query_codec{read_form, encode_ec2, encode_ec2_error, "InvalidParameterValue"};

}  // namespace squall
