#pragma once

#include "base/value.hpp"

namespace squall::runner {

// Whether `wide` is the resource instance `narrow`, or the resource or a module that holds it.
// A key counts only where both have one, and its quotes do not count.
bool address_covers(Text wide, Text narrow);

}  // namespace squall::runner
