#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "base/value.hpp"

namespace squall::runner {

// What the files of one module say, of all that matters to the runner.
struct ModuleFacts {
  std::map<std::string, std::set<std::string>> providers;  // local name -> version constraints
  std::map<std::string, std::string> provider_sources;     // local name -> "hashicorp/aws"
  std::set<std::string> variables;
  // "aws_iam_role.web", "module.vpc", and what `moved` and `removed` blocks start from.
  std::set<std::string> addresses;
  bool calls_modules = false;
  std::set<std::string> local_modules;  // "./vpc"
  // Those that may leave the folder, such as "../modules/vpc": modules, and what functions read.
  std::set<std::string> relative_paths;
  std::set<std::string> removed;  // "backend", "profile"
  // Blocks that may open connections of their own, which squall cannot take out.
  std::vector<std::string> unconfined;
  bool has_provisioners = false;

  std::string source_of(const std::string& local_name) const;
};

bool is_configuration_file(Text name);
bool is_test_file(Text name);
// One that Terraform loads unasked.
bool is_automatic_variable_file(Text name);
// A block that says where or how the state is kept.
bool is_state_setting(Text name);

// Throws SetupError, which names the file, if it is in an encoding that Terraform cannot read.
void require_utf8(Text path, Text source);

// Adds what a configuration or test file says to `facts`. Gives the file without what would lead a
// run elsewhere: to a backend, a profile, an endpoint, a proxy, or another provider release.
std::string confine_file(Text name, const std::string& source, ModuleFacts& facts);

// Adds to the relative paths: one string, or each string in a text of HCL or JSON.
void note_path(Text text, ModuleFacts& facts);
void note_paths_in(Text source, ModuleFacts& facts);

}  // namespace squall::runner
