#pragma once

#include "base/value.hpp"

namespace squall::fuzz {

class Mutator;

// Declared at namespace scope, with seeds in seeds/NAME. It catches the exceptions by which its
// parser refuses an input. Any other is a finding.
struct Target {
  using Run = void (*)(Text input);
  // Gives "" to leave the input to libFuzzer.
  using Mutate = std::string (*)(Text input, Mutator& mutator);

  Target(const char* name, Run run, Mutate mutate = nullptr);

  Run run;
  Mutate mutate;
};

// Aborts, saying which promise the input made the code break.
void require(bool holds, Text promise);

}  // namespace squall::fuzz
