#pragma once

#include "runner/sweep/subject.hpp"
#include "runner/sweep/sweep.hpp"
#include "runner/tools/obtain.hpp"

namespace squall::sweep {

// Merges the results that show the same thing, and writes each as a scenario beside a copy of the
// configuration. Those that `squall run` reproduces from the start go to `options.out`.
// Gives {"findings": [], "unconfirmed": []}. After a Ctrl-C it writes the rest with no second run.
Value confirm_findings(const Value& results, const Subject& subject, const runner::Core& core,
                       const SweepOptions& options);

}  // namespace squall::sweep
