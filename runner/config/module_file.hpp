#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "base/value.hpp"

namespace squall::runner {

// What the files of one module say, of all that matters to the runner.
struct ModuleFacts {
  std::set<std::string> providers_used;                 // local names: "aws"
  std::map<std::string, std::string> provider_sources;  // local name -> "hashicorp/aws"
  std::set<std::string> variables;
  bool calls_modules = false;
  std::set<std::string> local_modules;  // "./vpc"
  // Those that leave the folder, such as "../modules/vpc": modules, and what functions may read.
  std::set<std::string> relative_paths;
  std::set<std::string> removed;  // "backend", "profile"
  // Blocks that may open connections of their own, which squall cannot take out.
  std::vector<std::string> unconfined;
};

bool is_configuration_file(Text name);

// Adds what a `.tf` or `.tf.json` file says to `facts`. Gives the file without what would lead a
// run elsewhere: to a backend, a profile, an endpoint, a proxy, or another provider release.
std::string confine_file(Text name, const std::string& source, ModuleFacts& facts);

}  // namespace squall::runner
