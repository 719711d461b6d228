#pragma once

#include <map>
#include <set>
#include <string>

#include "engine/journal.hpp"
#include "scenario/scenario.hpp"

namespace squall::runner {

// The accounts and regions in which clients have acted.
class Footprint {
 public:
  void add(const JournalEntry& entry);

  // If the call goes by default to where no client has acted, while they did act elsewhere: a
  // sentence that says so. Else "".
  std::string blind_spot(const ScriptedCall& call, const Scope& by_default) const;

 private:
  using Places = std::set<std::pair<std::string, std::string>>;  // account, region

  std::map<std::string, Places> by_service_;
  Places all_;
};

}  // namespace squall::runner
