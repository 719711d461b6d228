#pragma once

#include <array>
#include <vector>

#include "base/value.hpp"

namespace squall::runner {

// Where a run with a bug and a fixed run of the same scenario part ways. The pointers are into the
// JSON report.
struct Parting {
  struct Side {
    const Value* run = nullptr;
    const Value* step = nullptr;
    const Value* call = nullptr;  // its first that the other side did not make; null if none
  };

  std::array<Side, 2> sides;     // the buggy one, then the fixed one
  const Value* fault = nullptr;  // the injected fault that both met before that; null if none
  Value members;                 // if both made the call: the names of those that differ
};

// One for each wrong verdict of a scenario's runs, against the nearest run that is fixed.
std::vector<Parting> find_partings(const std::vector<const Value*>& runs);

// A rule or a scripted lifecycle acted on the call.
bool is_injected(const Value& call);
// The provider makes it whenever it starts, to learn whose credentials it has.
bool is_start_up(const Value& call);

}  // namespace squall::runner
