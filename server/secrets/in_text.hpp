#pragma once

#include <string_view>
#include <vector>

namespace squall {

// The parts of a script, settings file or URL that are secret by their place, in order: the value
// of NAME=VALUE or NAME: VALUE where the name looks secret, and the password in SCHEME://USER:…@.
std::vector<std::string_view> secrets_in_text(std::string_view text);

}  // namespace squall
