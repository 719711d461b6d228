#pragma once

#include <vector>

#include "runner/sweep/recording.hpp"

namespace squall::sweep {

// The server is not as it should be, though Terraform has not said so.
struct Discrepancy {
  Moment right;
  Moment wrong;
  Facts lacking;
  Facts surplus;
};

// What the configuration says and the server lacks, after an apply towards this goal.
Discrepancy shortfall(const Recording& recording, std::size_t goal, const Situation& situation);
// What a clean destroy would not have left.
Discrepancy leftovers(const Recording& recording, const Situation& situation);

// A scenario can look at the server only through the API. This finds a read of the recording that
// tells the two worlds apart, and gives it as a `call` step with the bug. Null if none does.
Value evidence_step(const Discrepancy& discrepancy, Ending bug, const Recording& recording,
                    const Scenario& scenario, Rehearsal& rehearsal);

}  // namespace squall::sweep
