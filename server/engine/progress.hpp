#pragma once

#include "engine/transaction.hpp"

namespace squall {

// Moves on each of the account's records whose state ends by `until`, earliest first, and each as
// of its own deadline (though never later than the transaction's own time).
void run_timers(Transaction& transaction, Text account, Millis until);

}  // namespace squall
