#pragma once

#include "engine/call.hpp"

namespace squall::wafv2 {

// A rule group of the caller's, or one whose permission policy lets the caller make this call.
const Record* find_usable_group(const Call& call, Text arn);

}  // namespace squall::wafv2
