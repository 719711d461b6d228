#pragma once

#include "runner/sweep/faults.hpp"
#include "runner/sweep/sweep.hpp"

namespace squall::sweep {

// Makes the clean run and the trials, in processes of their own, and prints progress. Gives
// {"possible_trials", "clean_run", "results"}. A result that is a finding has its `steps`, and the
// `outputs` that they need; one of the clean run has the fault "none". A Ctrl-C cuts the results
// short.
Value search(const Subject& subject, const runner::Core& core, const TrialFilter& filter,
             const SweepOptions& options);

}  // namespace squall::sweep
