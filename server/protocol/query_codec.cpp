// The query protocol of IAM, STS, ELBv2 and CloudFormation: a form in, XML out.

#include "protocol/codec.hpp"
#include "protocol/form_reader.hpp"
#include "protocol/xml_writer.hpp"

namespace squall {
namespace {

HttpResponse encode_query(const OperationModel& operation, const Value& output, Text request_id) {
  HttpResponse response = start_response(200, "text/xml", request_id);
  XmlWriter xml(response.body);
  xml.open(operation.name, "Response", operation.service->xml_namespace);
  if (operation.has_output) {
    xml.open(operation.name, "Result");
    xml.members(*operation.output, output);
    xml.close(operation.name, "Result");
  }
  xml.open("ResponseMetadata");
  xml.element("RequestId", request_id);
  xml.close("ResponseMetadata");
  xml.close(operation.name, "Response");
  return response;
}

HttpResponse encode_query_error(const ResolvedError& error, Text request_id) {
  HttpResponse response = start_response(error.status, "text/xml", request_id);
  XmlWriter xml(response.body);
  xml.open("ErrorResponse", "", error.service ? Text(error.service->xml_namespace) : Text());
  xml.open("Error");
  xml.element("Type", error.status < 500 ? "Sender" : "Receiver");
  xml.error_members(error);
  xml.close("Error");
  xml.element("RequestId", request_id);
  xml.close("ErrorResponse");
  return response;
}

}  // namespace

const Codec query_codec{read_form, encode_query, encode_query_error, "MalformedInput"};

}  // namespace squall
