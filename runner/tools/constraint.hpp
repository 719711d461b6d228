#pragma once

#include "runner/tools/release.hpp"

namespace squall::runner {

// Whether a version constraint such as ">= 4.2, != 4.5.0, ~> 4.0" admits the release. An empty one
// admits all, and one that Terraform could not read admits none.
bool constraint_allows(Text constraint, const Version& release);

// The oldest release that it admits, among those that it names and those next to them.
std::optional<Version> oldest_allowed_by(Text constraint);

}  // namespace squall::runner
