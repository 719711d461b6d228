#pragma once

#include <map>
#include <set>
#include <string>

#include "engine/journal.hpp"

namespace squall {

// Gathers the least that a policy must allow for a client to make some calls again.
class SmallestPolicy {
 public:
  void add(const JournalEntry& entry);
  // One that `document` gave.
  void merge(const Value& other);

  // Actions that have the same resources share a statement.
  Value document() const;

 private:
  std::map<std::string, std::set<std::string>> resources_;  // by action
};

}  // namespace squall
