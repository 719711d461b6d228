#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "runner/system/files.hpp"

namespace squall::runner {

struct SnapshotName {
  std::string program;
  std::string build;    // a program's snapshots of any other build are of no more use
  std::string setting;  // all else that it depends on
};

// The part of the Cache that holds started providers, a folder each. They are quick to make again,
// so they give way to releases. Any number of processes may share it.
class SnapshotStore {
 public:
  explicit SnapshotStore(std::string cache_folder) : cache_(std::move(cache_folder)) {}

  using Check = std::function<bool(const std::string& folder)>;
  using Fill = std::function<void(const std::string& folder)>;
  // Gives a folder that `is_usable` has passed, and a claim that keeps it from being pruned.
  std::pair<std::string, Descriptor> use(const SnapshotName& name, const Check& is_usable,
                                         const Fill& fill) const;

  std::int64_t bytes() const { return bytes_below(folder()); }
  // The least recently used go first, but none that was used in the last `spared_seconds`.
  void prune_to(std::int64_t bytes, std::int64_t spared_seconds = 0) const;

 private:
  std::string folder() const { return cache_ + "/snapshots"; }
  void make_room(const std::string& kept) const;

  std::string cache_;
};

}  // namespace squall::runner
