#pragma once

#include "engine/call.hpp"

namespace squall::wafv2 {

// Holds each structure in the request, at any depth, to the rules that the API model cannot state:
// exactly one of several members, members that need each other, and fixed quotas.
void check_components(const Call& call);

// Refuses a public suffix, and what is no domain name.
void check_token_domains(const Value& domains);

}  // namespace squall::wafv2
