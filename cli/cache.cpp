#include "runner/tools/cache.hpp"

#include <cstdio>
#include <memory>

#include "base/text.hpp"
#include "cli/command.hpp"
#include "runner/report/words.hpp"
#include "runner/tools/snapshot_store.hpp"

namespace squall::cli {
namespace {

struct CacheFlags {
  std::string action = "list";
  std::string to;
};

std::int64_t bytes_of(const std::vector<runner::CacheEntry>& entries) {
  std::int64_t total = 0;
  for (const runner::CacheEntry& entry : entries) total += entry.bytes;
  return total;
}

std::string cache_total(const runner::Cache& cache) {
  const std::vector<runner::CacheEntry> entries = cache.entries();
  const std::int64_t snapshots = runner::SnapshotStore(cache.folder()).bytes();
  return concat(
      runner::counted(entries.size(), "release"),
      snapshots == 0 ? "" : concat(" and ", runner::format_size(snapshots), " of snapshots"), ", ",
      runner::format_size(bytes_of(entries) + snapshots), " of at most ",
      runner::format_size(runner::cache_limit()), ", in ", cache.folder(), "\n");
}

std::string list_cache(const runner::Cache& cache) {
  std::vector<std::vector<std::string>> rows = {{"NAME", "RELEASE", "SIZE", "LAST USED"}};
  for (const runner::CacheEntry& entry : cache.entries()) {
    rows.push_back({entry.name, entry.version.to_text(), runner::format_size(entry.bytes),
                    format_iso8601(entry.last_used / one_second * one_second)});
  }
  return rows.size() > 1 ? runner::table_text(rows) + "\n" : "";
}

std::string prune_cache(const runner::Cache& cache, const std::string& to) {
  const std::optional<std::int64_t> size = runner::parse_size(to.empty() ? "0" : to);
  if (!size) throw runner::SetupError(concat("--to ", to, " is not a size such as 4G or 500M"));
  std::string text;
  for (const runner::CacheEntry& entry : cache.prune_to(*size)) {
    text += concat("removed ", entry.name, " ", entry.version.to_text(), " (",
                   runner::format_size(entry.bytes), ")\n");
  }
  if (bytes_of(cache.entries()) > *size) text += "kept what a run is using\n";
  return text;
}

int manage_cache(const CacheFlags& flags) {
  if (flags.action == "list" && !flags.to.empty())
    throw runner::SetupError("--to is for `cache prune`");
  runner::cache_limit();  // a bad one is refused before anything is removed
  const runner::Cache cache;
  const std::string text =
      flags.action == "list" ? list_cache(cache) : prune_cache(cache, flags.to);
  std::fputs((text + cache_total(cache)).c_str(), stdout);
  return exit_ok;
}

Action declare_cache(Flags& flags) {
  const auto chosen = std::make_shared<CacheFlags>();
  flags.choice("ACTION", chosen->action, {"list", "prune"}, "What to do");
  flags.option("--to", chosen->to,
               "Prune the least recently used until the rest fit this size; by default, all");
  return [chosen] { return manage_cache(*chosen); };
}

const Command cache_command{"cache", "List or prune the releases that squall has installed",
                            declare_cache};

}  // namespace
}  // namespace squall::cli
