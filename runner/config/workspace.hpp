#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "runner/config/mirror.hpp"
#include "runner/config/module_file.hpp"

namespace squall::runner {

struct WorkspaceOptions {
  bool is_for_tofu = false;
  // Arguments and values of variables: they may name files, and the folder of the tests.
  std::vector<std::string> words;
  std::string manifest;  // as for Mirror
};

// A copy of a configuration that is safe to run: with all that it reaches by relative paths, and
// with no state, no link back to the original, and nothing that leads a provider elsewhere.
class Workspace {
 public:
  Workspace(const std::string& original, const std::string& root, WorkspaceOptions options = {});

  const std::string& original() const { return original_; }
  const std::string& folder() const { return folder_; }
  // The files and folders that have been copied.
  const std::set<std::string>& originals() const { return originals_; }
  bool has_configuration() const { return has_configuration_; }
  bool calls_modules() const { return calls_modules_; }
  // What `get` and `init` need to find the tests' modules and providers.
  const std::vector<std::string>& test_flags() const { return test_flags_; }
  // Changes when a configuration file that has been read does.
  std::uint64_t fingerprint() const { return fingerprint_; }

  // Starts from the modules that are installed in the original.
  void borrow_installed_modules();
  // Takes in the modules that `terraform get` has installed.
  void adopt_installed_modules();

  // By source, as the configuration spells it ("hashicorp/aws"): its version constraints.
  const std::map<std::string, std::set<std::string>>& providers() const { return providers_; }
  const std::set<std::string>& variables() const { return variables_; }
  // Of resources and modules, with no keys: "module.m.aws_iam_role.web".
  const std::set<std::string>& addresses() const { return addresses_; }
  const std::set<std::string>& removed_settings() const { return removed_settings_; }
  const std::vector<std::string>& unconfined() const { return unconfined_; }
  bool has_provisioners() const { return has_provisioners_; }

 private:
  void add_module(const std::string& copy);
  void confine(const std::string& path, ModuleFacts& facts);
  void read_root_extras(ModuleFacts& facts);
  void note_providers(const ModuleFacts& facts);
  void include(const std::string& path);

  WorkspaceOptions options_;
  Mirror mirror_;
  std::string original_;
  std::string folder_;
  bool has_configuration_ = false;
  bool calls_modules_ = false;
  bool has_provisioners_ = false;
  std::uint64_t fingerprint_ = 0;
  std::vector<std::string> test_flags_;
  std::map<std::string, std::set<std::string>> addresses_by_module_;
  std::set<std::string> originals_;
  std::map<std::string, std::set<std::string>> providers_;
  std::set<std::string> variables_;
  std::set<std::string> addresses_;
  std::set<std::string> removed_settings_;
  std::vector<std::string> unconfined_;
};

// What the files of one folder say. Nothing is copied or changed.
ModuleFacts read_module(const std::string& folder);

// The values of `-NAME=VALUE` and `-NAME VALUE`, with one dash or two.
std::vector<std::string> flag_values(const std::vector<std::string>& words, Text name);

}  // namespace squall::runner
