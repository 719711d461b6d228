#pragma once

#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "runner/tools/cache.hpp"

namespace squall::runner {

// A release is neither here nor installable. what() says how to supply it.
struct Unavailable : SetupError {
  using SetupError::SetupError;
};

// Takes a line for the user.
using Notify = std::function<void(const std::string& line)>;

// Terraform or OpenTofu.
struct Core {
  Binary binary;
  Version version;
  bool is_tofu = false;

  // "1.15.5" or "tofu-1.11.5": how a scenario's table and the reports name it.
  std::string label() const;
};

// `wanted` is a binary, a program on the PATH, "1.5.7", "tofu-1.11.5", or "" for the default.
Core obtain_core(const std::string& wanted, const Notify& notify);

// What a configuration asks of a provider.
struct Requirement {
  std::string constraint;
  std::optional<Version> locked;
  std::string folder;  // the configuration's, which may hold providers
};

// `wanted` is a binary or a release number. With "", it is the locked release; or the newest that
// the constraint admits, first of those at hand; or failing both, the newest at hand.
Binary obtain_provider(const Tool& provider, const std::string& wanted, const Core& core,
                       const Notify& notify, const Requirement& requirement = {});

// Throws SetupError unless this is a release number or a program.
void check_provider_choice(const std::string& wanted);

// Those that need no install.
std::set<Version> releases_at_hand(const Tool& provider, const std::string& configuration = "");

// Those at hand or installable that lie strictly between the two, in order.
std::vector<Version> releases_between(const Tool& provider, const Version& from, const Version& to,
                                      const Notify& notify);

}  // namespace squall::runner
