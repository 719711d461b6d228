#pragma once

#include <cstdint>
#include <string>

#include "base/value.hpp"

namespace squall {

// Both are pure functions of `entropy`.
std::string characters_from(std::uint64_t entropy, std::size_t length, Text characters);
std::string uuid_from(std::uint64_t entropy);

}  // namespace squall
