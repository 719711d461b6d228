#pragma once

#include <string>
#include <vector>

#include "engine/call.hpp"

namespace squall {

// A token that holds these fields, sealed for the call's operation. Only the last may hold a comma.
std::string page_token(const Call& call, Text kind, const std::vector<std::string>& fields);

// The `count` fields of the request's token; none if it has no token. Throws the service's error
// for a token that squall did not make, or that is of another kind.
std::vector<std::string> page_token_fields(const Call& call, Text kind, std::size_t count);

}  // namespace squall
