#pragma once

namespace squall::runner {

// For where there is no private network. From now on, what this thread starts can connect only to
// `port` on loopback and to ports on which this process's descendants listen, and has no UDP.
// It needs no privilege. False where the kernel does not allow it.
bool raise_fence(int port);

}  // namespace squall::runner
