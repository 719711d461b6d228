#pragma once

#include <string>
#include <vector>

#include "base/value.hpp"

namespace squall::authoring {

// Writes a scenario for the configuration in the folder, and gives its path.
// Throws if there is no configuration, or already a scenario.
std::string write_new_scenario(const std::string& folder);

// The lines of `existing` for what the folder's configuration names and does not make.
std::vector<std::string> existing_in_folder(const std::string& folder, Text scenario_region);

}  // namespace squall::authoring
