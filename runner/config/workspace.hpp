#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

namespace squall::runner {

// A copy of a configuration that is safe to run: with all that it reaches by relative paths, and
// with no state, no link back to the original, and nothing that leads a provider elsewhere.
class Workspace {
 public:
  // Below `root`, the copy has the original's whole path, so `../modules` means the same in it.
  Workspace(const std::string& original, const std::string& root);

  const std::string& folder() const { return folder_; }
  bool has_configuration() const { return has_configuration_; }
  bool calls_modules() const { return calls_modules_; }

  // Takes in the modules that `terraform get` has installed.
  void adopt_installed_modules();

  // As the configuration spells them: "hashicorp/aws".
  const std::set<std::string>& provider_sources() const { return provider_sources_; }
  const std::set<std::string>& variables() const { return variables_; }
  const std::set<std::string>& removed_settings() const { return removed_settings_; }
  const std::vector<std::string>& unconfined() const { return unconfined_; }

 private:
  void copy_tree(const std::string& from, const std::string& to, std::vector<std::string>& above);
  void add_module(const std::string& copy);

  std::string root_;
  std::string folder_;
  bool has_configuration_ = false;
  bool calls_modules_ = false;
  std::int64_t bytes_copied_ = 0;
  std::set<std::string> modules_;
  std::set<std::string> provider_sources_;
  std::set<std::string> variables_;
  std::set<std::string> removed_settings_;
  std::vector<std::string> unconfined_;
};

}  // namespace squall::runner
