#pragma once

#include "protocol/http_message.hpp"
#include "protocol/model.hpp"

namespace squall {

constexpr std::size_t max_form_fields = 200'000;
constexpr std::size_t max_list_index = 100'000;

// The input of either query protocol, from the query string and the body. Unknown fields are
// ignored, and gaps in a list's indexes are closed. Throws MalformedRequest.
Value read_form(const OperationModel& operation, const HttpRequest& request);

}  // namespace squall
