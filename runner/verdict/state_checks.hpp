#pragma once

#include <string>
#include <vector>

#include "runner/session/session.hpp"

namespace squall::runner {

struct StateFaults {
  std::vector<std::string> lines;
  // One of them is about the check itself, which names something that there could not be.
  bool is_misspelt = false;
};

// Holds a step's `state` check, address by address, against the state that the step left.
StateFaults check_state(const Value& wanted, const StepResult& result);

}  // namespace squall::runner
