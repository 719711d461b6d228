#pragma once

#include "runner/authoring/logged_calls.hpp"

namespace squall::authoring {

// The secrets in a log's requests, which messages may repeat: a list of values.
Value logged_secrets(LoggedCalls calls);

}  // namespace squall::authoring
