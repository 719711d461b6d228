#pragma once

#include <string>

namespace squall::runner {

// Records, beside a file of the cache, what it holds now.
void seal(const std::string& file);

// False if it differs from its seal, or is a program that was cut short.
bool is_intact(const std::string& file);

}  // namespace squall::runner
