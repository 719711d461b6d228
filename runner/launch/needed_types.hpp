#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

namespace squall::runner {

// Which of a provider's types a Terraform command in this folder may meet. Nothing if it may need
// them all: to list them, or to suggest one for a misspelt name.
//
// `memory` is a file that gathers the answers, since a state or a saved plan can hold the types of
// any earlier configuration.
std::optional<std::set<std::string>> needed_types(const std::set<std::string>& offered,
                                                  const std::vector<std::string>& command,
                                                  const std::string& memory);

}  // namespace squall::runner
