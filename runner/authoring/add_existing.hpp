#pragma once

#include <string>
#include <vector>

namespace squall::authoring {

// Adds to the scenario's `existing` those of the lines that it lacks, and gives them. The rest of
// the file stays byte for byte. Throws, with the file as it was, if a line or the file is wrong.
std::vector<std::string> add_existing(const std::string& file,
                                      const std::vector<std::string>& lines);

}  // namespace squall::authoring
