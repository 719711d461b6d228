#pragma once

#include "auth/context.hpp"

namespace squall {

// Whether a request meets a statement's Condition element, which has passed IAM's grammar.
bool conditions_hold(const Value& block, const RequestContext& context, bool has_variables);

}  // namespace squall
