#pragma once

namespace squall::runner {

// Moves this process, and all that it starts from now on, to a network that has only its own
// loopback. It must have no other thread yet. False, with nothing changed, where the kernel does
// not allow it or SQUALL_PRIVATE_NETWORK is 0.
bool enter_private_network();

bool is_in_private_network();

}  // namespace squall::runner
