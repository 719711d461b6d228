#pragma once

#include <functional>

#include "base/value.hpp"

namespace squall::authoring {

// Visits each line that is not blank, with its number in the file. What terminals, CI systems and
// web pages add within a line is gone, such as colours and padding. Prefixes are still there.
void for_each_log_line(Text log, const std::function<void(std::size_t, Text)>& visit);

}  // namespace squall::authoring
