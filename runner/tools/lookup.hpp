#pragma once

#include <map>
#include <string>

#include "runner/tools/release.hpp"

namespace squall::runner {

using Binaries = std::map<Version, std::string>;

// The provider's binaries at any depth below a folder, known by their names.
Binaries provider_binaries_below(const std::string& folder, const Tool& provider);

// Those that a configuration's folder holds, then those in SQUALL_PROVIDERS, then in Terraform's
// plugin cache and mirrors. The first found stays. A mirror's zip files are among them.
Binaries provider_binaries_of_user(const Tool& provider, const std::string& configuration = "");

// What the lock file in a configuration's folder says.
std::optional<Version> locked_release(const std::string& configuration, const Tool& provider);

// The binary that `dev_overrides` in the user's CLI configuration names, or "".
std::string overriding_binary(const Tool& provider);

}  // namespace squall::runner
