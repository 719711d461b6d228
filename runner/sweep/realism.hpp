#pragma once

#include "engine/record.hpp"
#include "protocol/model.hpp"

// What AWS could really do, from the API models and models/sweep.yaml.
namespace squall::sweep {

bool can_be_denied(const OperationModel& operation);
bool can_lag(const OperationModel& read);
// `path` is as a patch takes it: "Roles.*.Tags".
bool can_be_reordered(const OperationModel& read, Text path);
// Whether a client can mark a repeated request as the same one.
bool takes_token(const OperationModel& write);
// Whether the status says that a change to a resource of this type was not made.
bool is_failure(const ResourceType& type, Text status);

}  // namespace squall::sweep
