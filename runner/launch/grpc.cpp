#include "runner/launch/grpc.hpp"

#include "base/text.hpp"

namespace squall::runner {

namespace {

// Before each message: whether it is compressed, and its length.
constexpr std::size_t message_prefix_bytes = 5;

std::string framed(Text message) {
  std::string prefix(message_prefix_bytes, '\0');
  for (std::size_t index = 1; index < prefix.size(); ++index) {
    prefix[index] = static_cast<char>(message.size() >> (8 * (prefix.size() - 1 - index)));
  }
  return concat(prefix, message);
}

}  // namespace

GrpcReply reply_of(const Headers& trailers, std::string body) {
  return {header_value(trailers, "grpc-status"), header_value(trailers, "grpc-message"),
          body.erase(0, message_prefix_bytes)};
}

GrpcReply ask_grpc(Http2& server, const std::string& method) {
  const int stream = server.send({.kind = StreamPart::Kind::headers,
                                  .headers = {{":method", "POST"},
                                              {":scheme", "http"},
                                              {":path", method},
                                              {":authority", "localhost"},
                                              {"content-type", "application/grpc"},
                                              {"te", "trailers"}}});
  server.send({.stream = stream, .is_last = true, .data = framed("")});
  std::string body;
  while (server.is_open()) {
    server.flush();
    pollfd interest = server.interest();
    poll(&interest, 1, -1);
    for (const StreamPart& part : server.receive()) {
      if (part.stream != stream) continue;
      body += part.data;
      if (part.is_last || part.kind == StreamPart::Kind::reset) return reply_of(part.headers, body);
    }
  }
  throw SetupError(concat("there was no answer to ", method));
}

void answer_grpc(Http2& client, int stream, const GrpcReply& reply) {
  client.send({.stream = stream,
               .kind = StreamPart::Kind::headers,
               .headers = {{":status", "200"}, {"content-type", "application/grpc"}}});
  if (reply.status == "0") client.send({.stream = stream, .data = framed(reply.message)});
  client.send({.stream = stream,
               .kind = StreamPart::Kind::headers,
               .is_last = true,
               .headers = {{"grpc-status", reply.status}, {"grpc-message", reply.status_message}}});
}

}  // namespace squall::runner
