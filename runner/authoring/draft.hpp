#pragma once

#include <string>
#include <vector>

#include "runner/authoring/logged_calls.hpp"
#include "runner/authoring/scrubber.hpp"

namespace squall::authoring {

// A scenario, as YAML, with the errors and status changes that a TF_LOG=debug log shows.
// Throws if the log holds no API call.
std::string draft_from_log(Text log, Text log_name);

// Its parts. The calls are those that have a model.
std::string draft_rules(const std::vector<LoggedCall>& calls, Scrubber& scrubber);
std::string draft_lifecycles(const std::vector<LoggedCall>& calls, Scrubber& scrubber);

// "Create" and "TargetGroup" of CreateTargetGroup.
std::string verb_of(const OperationModel& operation);
std::string noun_of(const OperationModel& operation);
// "create", "update" or "delete" for verbs that mean those; else the verb, in lower case.
std::string event_of(const OperationModel& operation);

// Whether `write` succeeded and holds every name and id that `read` asks about.
bool concerns(const LoggedCall& write, const LoggedCall& read);
bool says_not_found(const LoggedCall& call);

}  // namespace squall::authoring
