#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "engine/journal.hpp"
#include "scenario/scenario.hpp"

namespace squall {

// What became of the calls that a rule or lifecycle matched.
struct Tally {
  std::int64_t fired = 0;
  std::int64_t skipped = 0;
  std::int64_t unarmed = 0;  // before the `after` call
  std::int64_t late = 0;     // after `for` had run out
  bool armed = false;
  // What the journal cannot show: a lifecycle's misses, and the calls on which a rule was idle.
  std::int64_t missed = 0;
  std::string last_miss;

  void add(const Tally& other);
};

// Why it never fired, as a sentence. `params` are the rule's, with their names bound.
std::string nearest_miss(const Rule& rule, const Value& params, const Tally& tally,
                         const std::vector<const JournalEntry*>& calls);
std::string nearest_miss(const ScriptedLifecycle& lifecycle, const Tally& tally,
                         const std::vector<const JournalEntry*>& calls);

// Where the input of a call differs from a lifecycle's `params`, with secrets masked.
std::string lifecycle_mismatch(const ResourceType& type, const Value& params, const Value& input,
                               const NoEchoNames* no_echo);

}  // namespace squall
