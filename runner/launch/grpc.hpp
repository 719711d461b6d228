#pragma once

#include <string>

#include "runner/launch/http2.hpp"

namespace squall::runner {

struct GrpcReply {
  std::string status;  // "0" for success
  std::string status_message;
  std::string message;  // in Protocol Buffers
};

GrpcReply reply_of(const Headers& trailers, std::string body);

// Makes a call with an empty request, and waits. Throws SetupError if the connection is lost.
GrpcReply ask_grpc(Http2& server, const std::string& method);

void answer_grpc(Http2& client, int stream, const GrpcReply& reply);

}  // namespace squall::runner
