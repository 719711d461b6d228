#pragma once

#include "engine/call.hpp"

namespace squall {

// Cuts a whole listing down to the page that the call asks for. Without `by_default`, a call that
// names no size gets all that is left.
void cut_page(const Call& call, Value& output, bool by_default);

}  // namespace squall
