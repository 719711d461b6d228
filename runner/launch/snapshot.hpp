#pragma once

#include <optional>
#include <string>

#include "runner/launch/schema.hpp"
#include "runner/launch/started_provider.hpp"

namespace squall::runner {

// A provider as it is just after it has given its schemas, and before it has seen a configuration.
// Every launch gets a copy of its own, so nothing passes from one to the next.
class Snapshot {
 public:
  // Finds the one for this launch in the SnapshotStore at `store`, or makes it. Throws SetupError.
  Snapshot(const std::string& store, const Launch& launch);

  const std::string& folder() const { return folder_; }
  Handshake handshake() const { return Handshake(facts_["handshake"]); }
  std::set<std::string> types() const;
  // With only these types, if any are given.
  GrpcReply reply(SchemaKind kind, const std::optional<std::set<std::string>>& types) const;

  struct Copy {
    pid_t id = 0;
    Descriptor connection;
  };
  // On the SharedClock at `clock`, or in real time for "". Nothing where the system cannot copy
  // this process: only its schemas are kept then.
  std::optional<Copy> start_copy(const std::string& clock) const;

 private:
  Copy revive(const std::string& clock) const;

  Launch launch_;
  std::string folder_;
  Descriptor claim_;
  Value facts_;
};

}  // namespace squall::runner
