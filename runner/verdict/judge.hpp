#pragma once

#include <string>
#include <vector>

#include "runner/session/session.hpp"

namespace squall::runner {

// Why a step is not `expect`, or not one of its bugs.
struct Mismatch {
  std::string name;  // "expect", or the bug's
  Place place;
  std::vector<std::string> reasons;
};

struct Judgement {
  const Bug* bug = nullptr;
  // If the step matched nothing: `expect`, and then each bug.
  std::vector<Mismatch> mismatches;
};

// Tries the step's bugs in order, and then `expect`.
Judgement judge(const Step& step, const StepResult& result);

}  // namespace squall::runner
