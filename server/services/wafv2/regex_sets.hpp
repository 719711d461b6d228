#pragma once

#include "base/value.hpp"

namespace squall::wafv2 {

// Refuses what is not PCRE, and the parts of PCRE that WAF leaves out.
void check_regex(Text pattern, Text field);

}  // namespace squall::wafv2
