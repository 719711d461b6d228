#pragma once

#include "engine/call.hpp"

namespace squall {

constexpr std::string_view not_emulated_code = "SquallNotEmulated";

// A 4xx, since clients retry a 5xx for minutes.
ApiError not_emulated_error(Text call);

// Throws the service's own error for input that the model refuses.
void check_input(const OperationModel& operation, const Value& input);

// The input as an SDK would send it: with an idempotency token, if one is required and missing.
Value with_token(const OperationModel& operation, Value input);

// Runs the call's handler, or repeats the answer that its idempotency token got before.
Value dispatch(Call& call);

}  // namespace squall
