#pragma once

#include "base/value.hpp"

namespace squall::authoring {

// The scenario format as a JSON Schema (draft 7), made from the parser's own tables of keys.
// `with_names` adds every call, resource type and setting, for editors to complete.
Value scenario_schema(bool with_names);

}  // namespace squall::authoring
