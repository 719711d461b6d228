#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "runner/config/workspace.hpp"
#include "runner/session/plugins.hpp"
#include "runner/system/process.hpp"

namespace squall::runner {

// What `terraform init` would do for a workspace, in three parts. All throw SetupError.

// With the user's tokens, keys and proxy for private registries and repositories, but never AWS's.
void install_modules(Workspace& workspace, const Core& core);

// A release or a binary to use in place of what the configuration asks for; "" for no wish; nothing
// if Terraform comes by this provider in another way.
using ProviderChoice = std::function<std::optional<std::string>(const Tool& provider)>;

std::vector<Plugin> obtain_plugins(const Workspace& workspace, const Core& core,
                                   const ProviderChoice& choice, const Notify& notify);

// From a folder that write_plugin_folder has filled. It needs no network.
void initialise(const Workspace& workspace, const Core& core, const std::string& plugin_folder,
                const Environment& environment);

// Says which settings the copy lacks, if any.
void tell_of_removed_settings(const Workspace& workspace, const Notify& notify);

}  // namespace squall::runner
