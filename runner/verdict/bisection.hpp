#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "runner/tools/release.hpp"

namespace squall::runner {

struct TestedRelease {
  Version version;
  std::string verdict;
};

// Two releases with different verdicts, and none between them that could be tested.
struct VerdictChange {
  TestedRelease last;
  TestedRelease first;
};

// Gives a release's verdict, or nothing if it cannot be run.
using TestRelease = std::function<std::optional<std::string>(const Version&)>;

// Halves `between`, which is sorted, wherever the verdicts at its two ends differ. A third verdict
// in the middle has both halves searched.
std::vector<VerdictChange> find_changes(const TestedRelease& from, const TestedRelease& to,
                                        std::vector<Version> between, const TestRelease& test);

// What may lie between them: "4.15.0 to 4.22.0". "" if their numbers follow one another.
std::string numbers_between(const Version& last, const Version& first);

}  // namespace squall::runner
