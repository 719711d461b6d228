// Puts the codecs within reach of test_codecs.py, for every operation, emulated or not.
// A line of input is a request with the answer and the error to encode for it. A line of output is
// what was decoded, with both responses. Every string is in base64, so that JSON can carry bytes.

#include <iostream>

#include "base/encoding.hpp"
#include "base/json.hpp"
#include "protocol/wire.hpp"

namespace squall {
namespace {

Value with_strings(const Value& value, std::string (*change)(Text)) {
  if (value.is_string()) return change(value);
  Value changed = value;
  for (std::size_t at = 0; value.is_list() && at < value.size(); ++at) {
    changed.edit_at(at) = with_strings(value.at(at), change);
  }
  for (const Member& member : value.members()) {
    changed.set(member.key, with_strings(member.value, change));
  }
  return changed;
}

std::string from_base64(Text text) {
  return base64_decode(text).value_or("");
}

Value response_value(const HttpResponse& response) {
  Value headers = object();
  for (const Header& header : response.headers) headers.set(header.name, header.value);
  return object({{"status", response.status}, {"headers", headers}, {"body", response.body}});
}

Value exchange(const Value& job) {
  HttpRequest request{
      .method = job["method"].str(), .target = job["target"].str(), .body = job["body"].str()};
  for (const Member& header : job["headers"].members()) {
    request.headers.push_back({header.key, header.value.str()});
  }
  const Route route = route_request(request);
  if (route.operation == nullptr) return object({{"call", route.unknown_call}});

  Value result = object({{"call", route.operation->call}});
  try {
    result.set("input", decode_request(route, request));
  } catch (const ApiError& error) {
    result.set("refusal", error.message);
  }
  const ApiError error(job["error"]["code"].str(), job["error"]["message"].str());
  result.set("answer", response_value(encode_response(route, job["output"], "request-id")));
  result.set("error", response_value(encode_error(route, error, "request-id")));
  return result;
}

}  // namespace
}  // namespace squall

int main() {
  using namespace squall;
  for (std::string line; std::getline(std::cin, line);) {
    const Value job = with_strings(parse_json(line), from_base64);
    std::cout << to_json(with_strings(exchange(job), base64_encode)) << '\n';
  }
}
