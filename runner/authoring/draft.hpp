#pragma once

#include <string>
#include <vector>

#include "base/value.hpp"

namespace squall::authoring {

struct Draft {
  std::string yaml;
  std::vector<std::string> gaps;  // what it lacks and why, as sentences. Its comments say so too.
  bool has_faults = false;        // rules or lifecycles
};

// A scenario with the errors and status changes that a TF_LOG=debug log shows.
// Throws, with the cause, if the log holds no API call or has been altered.
Draft draft_from_log(Text log, Text log_name);

}  // namespace squall::authoring
