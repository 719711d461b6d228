#pragma once

#include <cstddef>

#include "engine/call.hpp"

namespace squall::iam {

// By the name that AWS's refusal gives it: AWS's default, or the scenario's iam:Quotas.
std::size_t quota(const Call& call, Text name);

// Throws LimitExceeded if `wanted` is more than the quota.
void check_quota(const Call& call, Text name, std::size_t wanted);

}  // namespace squall::iam
