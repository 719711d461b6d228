#pragma once

#include <string>

#include "base/value.hpp"

namespace squall::authoring {

// What a scenario can say about a service, a call, a glob of calls, a resource type or a setting.
// "resources" and "settings" list those, and "" the services. Throws for any other topic.
std::string explain(Text topic);

}  // namespace squall::authoring
