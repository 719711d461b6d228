#pragma once

#include <functional>

#include "engine/journal.hpp"

namespace squall {

// A listener that writes one line to stderr for each call. The server never waits for the reader:
// if nobody drains stderr, lines are dropped, and the log says how many.
std::function<void(const JournalEntry&)> call_logger();

}  // namespace squall
