#pragma once

#include "engine/call.hpp"
#include "engine/store.hpp"

namespace squall {

// Whose key this is. Any key is accepted.
Principal identify(const Store& store, Text access_key, Text partition);

// Who a key that squall did not issue stands for.
Principal default_principal(Text account, Text partition);

}  // namespace squall
