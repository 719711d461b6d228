#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "runner/verdict/plan.hpp"

namespace squall::runner {

// Follows the files that runs read: scenarios, configurations with all that they reach, and
// binaries.
class Watch {
 public:
  // `outputs` are files that the runs write.
  Watch(const Selection& selection, const std::vector<std::string>& outputs);

  // Those whose files have changed since this last gave them.
  std::vector<PlannedRun> due(const std::vector<PlannedRun>& plan);
  // Returns once the files have changed and then kept still. Throws Interrupted.
  void await_change();

 private:
  using Stamps = std::map<std::string, std::string>;
  void stamp(const std::string& path, Stamps& stamps, int depth = 0) const;
  Stamps stamp_all() const;

  std::set<std::string> ignored_;
  std::set<std::string> paths_;
  Stamps stamps_;  // from before the plan was made
  std::map<std::string, std::uint64_t> last_run_;
};

}  // namespace squall::runner
