#pragma once

#include <functional>
#include <string>

#include "pipeline/emulator.hpp"
#include "scenario/handling.hpp"

namespace squall {

// A call handled on a copy of the world.
struct DryRun {
  Outcome outcome;  // as the client would see it
  bool writes = false;
};

// Why this handling would make no difference to a call, as in "whose answer was the same"; "" if
// it would. `plain` handles the call with no rule, and `ruled` with this one.
std::string why_idle(const Handling& handling, const std::function<const DryRun&()>& plain,
                     const std::function<DryRun()>& ruled);

}  // namespace squall
