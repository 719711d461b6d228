#include "runner/tools/snapshot_store.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <algorithm>
#include <ctime>

#include "base/text.hpp"
#include "runner/tools/cache.hpp"

namespace squall::runner {

// A folder is filled under an exclusive lock, and used under a shared one.
std::pair<std::string, Descriptor> SnapshotStore::use(const SnapshotName& name,
                                                      const Check& is_usable,
                                                      const Fill& fill) const {
  const std::string path =
      concat(folder(), "/", stable_hash_text(name.program), "-", stable_hash_text(name.build), "-",
             stable_hash_text(name.setting));
  make_folders(folder());
  for (int tries = 0; tries < 3; ++tries) {
    mkdir(path.c_str(), 0700);
    Descriptor claim = open_file(path, O_RDONLY);
    wait_for_lock(claim, LOCK_SH);
    futimens(claim.get(), nullptr);
    if (is_usable(path)) return {path, std::move(claim)};
    // Another launch may be about to fill it, and would then hold its claim for as long as it runs.
    flock(claim.get(), LOCK_UN);
    const Descriptor turn = open_file(path + "/turn", O_RDONLY | O_CREAT);
    wait_for_lock(turn, LOCK_EX);
    wait_for_lock(claim, LOCK_SH);
    if (is_usable(path)) continue;
    for (const std::string& file : names_in(path)) {
      if (file != "turn") remove_tree(concat(path, "/", file));
    }
    fill(path);
    make_room(after_last(path, '/'));
  }
  throw SetupError(concat("cannot keep a snapshot in ", path));
}

void SnapshotStore::make_room(const std::string& kept) const {
  const std::vector<std::string> own = split(kept, '-');
  for (const std::string& name : names_in(folder())) {
    if (name.starts_with(own[0] + "-") && !name.starts_with(concat(own[0], "-", own[1], "-"))) {
      remove_unless_claimed(concat(folder(), "/", name));
    }
  }
  // Between two commands of a run, nothing claims its snapshot.
  constexpr std::int64_t between_commands = 30;
  const std::int64_t limit = cache_limit();
  prune_to(std::min(limit * 2 / 5, limit - bytes_below(cache_ + "/releases")), between_commands);
}

void SnapshotStore::prune_to(std::int64_t bytes, std::int64_t spared_seconds) const {
  std::vector<std::pair<std::int64_t, std::string>> by_last_use;
  for (const std::string& name : names_in(folder())) {
    const std::string path = concat(folder(), "/", name);
    by_last_use.emplace_back(modified_at(path) / 1'000'000'000, path);
  }
  std::ranges::sort(by_last_use);
  for (const auto& [last_use, path] : by_last_use) {
    if (this->bytes() <= bytes || last_use + spared_seconds > std::time(nullptr)) return;
    remove_unless_claimed(path);
  }
}

}  // namespace squall::runner
