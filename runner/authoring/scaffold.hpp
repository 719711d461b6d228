#pragma once

#include <string>

namespace squall::authoring {

// Writes a scenario for the configuration in the folder, and gives its path.
// Throws if there is no configuration, or already a scenario.
std::string write_new_scenario(const std::string& folder);

}  // namespace squall::authoring
