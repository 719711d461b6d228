#pragma once

#include <sys/types.h>

#include <vector>

#include "runner/system/files.hpp"
#include "runner/system/process.hpp"

namespace squall::runner {

// A keeper is a small process between squall and a program. It is in a process group of its own,
// so it outlives a SIGKILL to squall's group, and then kills all that the program started.

// Starts a keeper, which starts the program, passes SIGINT, SIGTERM and SIGHUP on to it, and exits
// with its code. Throws SetupError if the program cannot be started.
pid_t start_kept(const Launch& launch);
// Can be read once the child has ended. On an old kernel it is no file.
Descriptor ending_of(pid_t child);
// Has the keeper kill all below it, and exit.
void dismiss_keeper(pid_t keeper);

// Makes orphans among this process's descendants its own children, so that none gets away.
void adopt_orphans();
// Kills and reaps this process's children and all below them.
void kill_children(const std::vector<pid_t>& spared) noexcept;
// In a new child: has the kernel send `signal` when `parent` ends. Exits if it already has.
void follow_parent(pid_t parent, int signal);

}  // namespace squall::runner
