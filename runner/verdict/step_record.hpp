#pragma once

#include "runner/verdict/judge.hpp"

namespace squall::runner {

// A step as the JSON report has it, which is also what every other report is made from: bounded
// in size, with secrets hidden. docs/running.md lists the members.
Value record_step(std::size_t number, const Step& step, const StepResult& result,
                  const Judgement& judgement, const Secrets& secrets);

// To a hundredth.
double to_seconds(Millis duration);

}  // namespace squall::runner
