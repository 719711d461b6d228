#pragma once

#include <string>

#include "runner/authoring/sightings.hpp"

namespace squall::authoring {

// The literal ids, ARNs and buckets in the folder's configuration and variable files.
Sightings sightings_in_folder(const std::string& folder, Text region);

}  // namespace squall::authoring
