#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/value.hpp"

namespace squall::sweep {

struct SweepOptions {
  std::string folder;
  std::string provider;
  std::string terraform;
  std::string out;
  std::vector<std::string> only;    // calls or globs
  std::vector<std::string> faults;  // names
  std::int64_t most_trials = 0;     // 0: all
  std::int64_t seed = 0;            // of the sample
  std::int64_t jobs = 1;
};

// Sweeps, with progress on stderr, writes the findings' scenarios, and returns the JSON report
// that docs/sweep.md describes. Throws for bad input. The caller must have no other thread.
Value run_sweep(const SweepOptions& options);

// The report, for people.
std::string summary_of(const Value& report);

}  // namespace squall::sweep
