#pragma once

#include <string>
#include <vector>

#include "scenario/scenario.hpp"

namespace squall {

// A call of `given` was refused for things that the scenario could declare.
struct UndeclaredError : ScenarioError {
  UndeclaredError(Mistake mistake, std::vector<std::string> missing);
  std::vector<std::string> lines;
};

// The `existing` section with these lines.
std::string existing_section(const std::vector<std::string>& lines);

// Says to add the lines to a scenario, and how. `arguments` are those of `squall declare`.
std::string declaring_advice(const std::vector<std::string>& lines,
                             const std::vector<std::string>& arguments);

}  // namespace squall
