#pragma once

#include "base/value.hpp"

namespace squall::fuzz {

// Declared at namespace scope, with seeds in seeds/NAME. It catches the exceptions by which its
// parser refuses an input. Any other is a finding.
struct Target {
  Target(const char* name, void (*run)(Text input));
};

// Aborts, saying which promise the input made the code break.
void require(bool holds, Text promise);

}  // namespace squall::fuzz
