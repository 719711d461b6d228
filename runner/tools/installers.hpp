#pragma once

#include <optional>
#include <set>
#include <string>

#include "runner/tools/cache.hpp"

namespace squall::runner {

// Whether SQUALL_INSTALLERS lets squall use "micromamba" or "terraform".
bool may_install_with(Text installer);

// Each installs a release, or with no version the newest, into the cache, whose install lock the
// caller holds. They throw SetupError with the installer's own words.
Binary install_with_micromamba(const Cache& cache, const Tool& tool,
                               const std::optional<Version>& version);
Binary install_with_terraform(const Cache& cache, const Tool& provider,
                              const std::optional<Version>& version, const std::string& core,
                              const std::string& constraint);
// From a zip file of a mirror.
Binary install_from_archive(const Cache& cache, const Tool& provider, const Version& version,
                            const std::string& core, const std::string& archive);

// Throws SetupError if micromamba cannot say.
std::set<Version> releases_on_conda_forge(const Cache& cache, const Tool& tool);

}  // namespace squall::runner
