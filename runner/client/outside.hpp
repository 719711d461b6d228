#pragma once

#include <string>

#include "runner/system/process.hpp"

namespace squall::runner {

// Under `exec` and after `env`, a client is inside: its proxy is squall, stand-ins for Terraform
// come first on its PATH, and a Terraform that gets past them is given a flag that it refuses.
// squall's own commands need the way out again, to find the real Terraform and install releases.

// The variables that set that flag and remember the way out. PATH is the caller's to set.
Environment guard_variables(const Environment& outside);
Environment without_guard(Environment environment);

// Marks a folder of the PATH as one of stand-ins.
void mark_stand_ins(const std::string& folder);

// Puts this process's network settings and PATH back as they were outside.
void step_outside();

// A file of the server's authority, with the system's too if any host is reached directly.
void write_authorities(const std::string& path, Text certificate, bool with_system);

}  // namespace squall::runner
