#pragma once

#include <optional>
#include <string>

#include "runner/client/shell.hpp"

namespace squall::runner {

// The AWS provider that Terraform would choose in this folder, as nearly as its files tell.
std::optional<Version> release_used_in(const std::string& folder);

// A block that leads this release, or with none the latest, to the server.
std::string provider_block(const ServerChoice& server, const std::optional<Version>& release);

}  // namespace squall::runner
