#pragma once

#include "auth/policy.hpp"
#include "engine/service.hpp"
#include "services/iam/errors.hpp"

namespace squall::sts {

using iam::access_denied;
using iam::validation_error;

// The request's session policies and tags, checked, as members of a session. `account` owns the
// managed policies.
Value session_limits(const Call& call, Text account);

// The request's DurationSeconds, else `usual`.
Millis requested_duration(const Call& call, Millis usual);

// Whether the request carries a one-time code. Throws if that is wrong.
bool shows_mfa(const Call& call);

// Stores the session, which is as in auth/principal.hpp. Gives Credentials and PackedPolicySize.
Value issue(Call& call, Text account, Value session, Millis duration);

// Throws unless the role of the request trusts `access`, and gives the answer of an AssumeRole
// call. `session` has what the way of signing in adds.
Value start_role_session(Call& call, Access access, Text name, Value session);

}  // namespace squall::sts
