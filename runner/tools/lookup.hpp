#pragma once

#include <map>
#include <string>

#include "runner/tools/release.hpp"

namespace squall::runner {

using Binaries = std::map<Version, std::string>;

// The provider's binaries at any depth below a folder, known by their names.
Binaries provider_binaries_below(const std::string& folder, const Tool& provider);

// Those in SQUALL_PROVIDERS, then in Terraform's plugin cache and mirrors. The first found stays.
Binaries provider_binaries_of_user(const Tool& provider);

}  // namespace squall::runner
