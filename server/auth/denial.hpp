#pragma once

#include "engine/call.hpp"

namespace squall {

// The service's own refusal of a call that no policy allows. The call has been rehearsed, so its
// transaction knows which resources it touches.
ApiError denial(Call& call);

}  // namespace squall
