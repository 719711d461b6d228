#pragma once

#include <optional>
#include <set>
#include <string>

#include "runner/launch/launcher.hpp"
#include "runner/launch/passed_checks.hpp"
#include "runner/launch/relay.hpp"
#include "runner/launch/snapshot.hpp"
#include "runner/system/roster.hpp"
#include "runner/system/unix_socket.hpp"

namespace squall::runner {

// Answers Terraform in a provider's place, and starts a copy of the provider for what it cannot
// answer.
class WarmLaunch : private RelayHost {
 public:
  // Throws SetupError before Terraform has been told anything.
  WarmLaunch(const LauncherOptions& options, const Launch& launch, Roster& roster);

  // Gives the exit code.
  int serve();

 private:
  bool may_know(const std::string& method) override;
  std::optional<GrpcReply> known_reply(const std::string& method, Text request) override;
  void learn(const std::string& method, Text request, const GrpcReply& reply) override;
  Descriptor reach_provider() override;

  GrpcReply schema_reply(SchemaKind kind);

  const LauncherOptions& options_;
  const Launch& launch_;
  Roster& roster_;
  Snapshot snapshot_;
  std::vector<std::string> terraform_command_;
  PassedChecks checks_;
  std::string protocol_ = snapshot_.handshake().protocol();
  std::optional<UnixListener> listener_{std::in_place};
  std::optional<std::set<std::string>> types_;
  pid_t provider_ = 0;
};

}  // namespace squall::runner
