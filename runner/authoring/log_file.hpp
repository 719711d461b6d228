#pragma once

#include <string>

#include "base/value.hpp"

namespace squall::authoring {

// The file's bytes, gunzipped if need be. `name` is for messages.
std::string read_log_file(const std::string& path, Text name);

}  // namespace squall::authoring
