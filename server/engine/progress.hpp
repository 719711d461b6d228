#pragma once

#include "engine/transaction.hpp"

namespace squall {

// Moves on each of the account's records whose state ends by `until`, earliest first, and each as
// of its own deadline (though never later than the transaction's own time).
void run_timers(Transaction& transaction, Text account, Millis until);

// Notes that the call's account changes things in `other` as its own records move on.
void note_acts_in(const Call& call, Text other);
// The accounts for which that has been noted, whose timers a call in `account` must also run.
const Value& accounts_acting_in(const Store& store, Text account);

}  // namespace squall
