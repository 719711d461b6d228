#pragma once

#include <string>
#include <vector>

#include "base/value.hpp"

namespace squall {

// Every file under models/ and web/ is built in, and is named by its path below that folder.
// A ".zst" file is named without the suffix and comes back decompressed. Nothing is cached.
bool has_embedded_file(Text path);
std::string embedded_file(Text path);
std::vector<std::string> embedded_files(Text prefix);

}  // namespace squall
