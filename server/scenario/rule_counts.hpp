#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "engine/snapshot.hpp"
#include "scenario/near_miss.hpp"

namespace squall {

// The count and timer of a rule, or of one value of its `per`.
struct RuleRun {
  std::int64_t matches = 0;
  std::optional<Millis> since;  // when it was armed; with no `after`, its first match
  std::optional<Snapshot> before;

  bool is_late(const Rule& rule, Millis now) const;
  bool is_used_up(const Selector& selector) const;
};

// What one account's calls have done to one rule or lifecycle.
class RuleCounts {
 public:
  bool knows(const Value& value) const;
  // Null if the rule can never fire for the value again. One that is new starts as the whole rule
  // stands: armed for all, or not yet.
  RuleRun* run_for(const Rule& rule, const Value& value, Millis now);

  Tally tally;
  RuleRun whole;

 private:
  void shelve_spent(const Rule& rule, Millis now);

  std::map<std::uint64_t, RuleRun> by_value_;
  std::vector<std::uint64_t> spent_;  // sorted: all that is kept of a value that is done with
  std::size_t shelve_at_ = 0;
};

}  // namespace squall
