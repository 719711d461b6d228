#pragma once

#include "engine/call.hpp"

// Both take a call that has been rehearsed, so that its transaction knows which records it
// touches, and that sees the world as it was before.
namespace squall {

// Throws unless the key is good and its policies allow all that the call needs. `caller` is the
// scenario's, or null.
void authorise(const Call& call, const Value& caller);

// The refusal that the call would get if no policy allowed it.
ApiError blanket_denial(const Call& call);

}  // namespace squall
