#pragma once

#include <string>
#include <vector>

#include "runner/sweep/recording.hpp"

namespace squall::sweep {

// One fault, at all the calls of one phase that are alike.
struct Trial {
  std::size_t phase = 0;
  std::string fault;    // one of fault_names(); a failed status follows "status "
  std::string call;     // "" if it has `parts`
  std::string context;  // which of the operation's calls, in words: "after iam:CreateRole"

  Value script;       // the `rules` or `lifecycles` of the step that meets the fault
  Value preparation;  // steps to take before it
  // AWS may always answer in this way, so the fault is never lifted.
  bool lasts = false;
  // The provider is right to fail while the fault is in force.
  bool warrants_error = false;
  // The call is a write that is refused, and so does nothing.
  bool refuses_write = false;
  // The call creates something, and a client has no way to repeat it safely.
  bool repeats_blindly = false;
  // Faults that are nearly always absorbed are tried together, and one by one only if they are not.
  std::vector<Trial> parts;

  // "denied iam:GetRole after iam:CreateRole".
  std::string title() const;
};

const std::vector<std::string>& fault_names();

// Which trials are wanted. An empty list allows all.
struct TrialFilter {
  std::vector<std::string> calls;
  std::vector<std::string> faults;
};

// Each fault that AWS could cause at each call of the recording, and that would change an answer.
// The order does not depend on that in which parallel calls arrived.
std::vector<Trial> choose_trials(const Recording& recording, const Scenario& scenario,
                                 const TrialFilter& filter, Rehearsal& rehearsal);

}  // namespace squall::sweep
