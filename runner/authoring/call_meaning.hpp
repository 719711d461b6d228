#pragma once

#include <string>

#include "runner/authoring/logged_calls.hpp"

namespace squall::authoring {

// "Create" and "TargetGroup" of CreateTargetGroup.
std::string verb_of(const OperationModel& operation);
std::string noun_of(const OperationModel& operation);
// "create", "update" or "delete" for verbs that mean those; else the verb, in lower case.
std::string event_of(const OperationModel& operation);

bool is_write(const LoggedCall& call);
bool says_not_found(const LoggedCall& call);

}  // namespace squall::authoring
