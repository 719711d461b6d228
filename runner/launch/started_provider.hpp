#pragma once

#include <sys/types.h>

#include <string>
#include <vector>

#include "runner/launch/grpc.hpp"
#include "runner/system/process.hpp"

namespace squall::runner {

// The line with which a provider tells Terraform where it listens.
struct Handshake {
  // Throws SetupError unless it offers gRPC on a Unix socket, with no TLS.
  explicit Handshake(Text line);

  const std::string& protocol() const { return fields[1]; }
  std::string& socket() { return fields[3]; }
  std::string line() const;

  std::vector<std::string> fields;
};

// A provider process that has been asked for its schemas, as by Terraform before any other call.
// Some providers need that to route calls.
struct StartedProvider {
  pid_t id = 0;
  std::uint64_t clock_bias = 0;  // see `start_on_clock`
  Handshake handshake;
  GrpcReply schema;
  GrpcReply identities;
};

// On the SharedClock at `clock`, or in real time for "". Throws SetupError.
StartedProvider start_and_ask_for_schemas(const Launch& launch, const std::string& clock);

}  // namespace squall::runner
