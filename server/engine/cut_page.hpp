#pragma once

#include "engine/call.hpp"

namespace squall {

// Cuts a whole listing down to the page of `size` items that the call asks for. Returns the token
// of the next page, or "" if this is the last.
std::string cut_page(const Call& call, Value& output, std::size_t size);

}  // namespace squall
