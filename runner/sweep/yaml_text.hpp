#pragma once

#include <string>

#include "base/value.hpp"

namespace squall::sweep {

// A map as a YAML document, for people to read and edit. What fits on a line stays on one.
std::string yaml_text(const Value& document);

}  // namespace squall::sweep
