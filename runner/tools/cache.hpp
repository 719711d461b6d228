#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/time.hpp"
#include "runner/system/files.hpp"
#include "runner/tools/release.hpp"

namespace squall::runner {

// A program to run. While this or a copy lives, the cache does not prune it.
struct Binary {
  std::string path;
  std::optional<Version> version;
  std::shared_ptr<Descriptor> claim;
};

struct CacheEntry {
  std::string name;  // of the Tool
  Version version;
  std::string folder;
  std::int64_t bytes = 0;
  Millis last_used = 0;
};

// Releases that squall installed, as releases/NAME/VERSION/PROGRAM. Any number of processes may
// share it.
class Cache {
 public:
  // At SQUALL_CACHE, else XDG_CACHE_HOME/squall, else ~/.cache/squall.
  Cache();

  const std::string& folder() const { return folder_; }

  // Least recently used first.
  std::vector<CacheEntry> entries() const;
  // Nothing for a release that is missing or damaged.
  std::optional<Binary> use(const Tool& tool, const Version& version) const;

  // Waits until no other process is installing, and clears away what a killed one left.
  Descriptor lock_for_install() const;
  // On the cache's own file system, and to be used only under that lock.
  std::string staging_prefix() const;
  // Moves the file in. Others see all of the entry or none.
  Binary add(const Tool& tool, const Version& version, const std::string& file) const;

  // Removes snapshots, then the least recently used releases, until the rest fit. Gives the
  // releases that went.
  std::vector<CacheEntry> prune_to(std::int64_t bytes) const;

 private:
  std::string entry_folder(const Tool& tool, const Version& version) const;

  std::string folder_;
};

// False if a run is using it.
bool remove_unless_claimed(const std::string& folder);

// "500M", "1.5GB": powers of 1000.
std::optional<std::int64_t> parse_size(Text text);
std::string format_size(std::int64_t bytes);
// SQUALL_CACHE_LIMIT, or its default.
std::int64_t cache_limit();

}  // namespace squall::runner
