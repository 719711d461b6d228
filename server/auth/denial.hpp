#pragma once

#include "auth/policy.hpp"
#include "engine/call.hpp"

// Refusals, as the called service words them.
namespace squall {

ApiError denial(const Call& call, const Access& access, const Ruling& ruling);

ApiError invalid_key_error(const OperationModel& operation);
ApiError expired_key_error(const OperationModel& operation);

}  // namespace squall
