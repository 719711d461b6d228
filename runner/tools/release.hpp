#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/value.hpp"

namespace squall::runner {

struct Version {
  std::int64_t major = 0;
  std::int64_t minor = 0;
  std::int64_t patch = 0;
  bool is_final = true;
  std::string prerelease;  // "beta2"

  // "4.32.0" or "v6.0.0-beta2".
  static std::optional<Version> parse(Text text);
  std::string to_text() const;

  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 misreads the generated comparison
  friend auto operator<=>(const Version&, const Version&) = default;
};

// A provider or a Terraform core, whatever the release.
struct Tool {
  std::string source;         // "hashicorp/aws", as it was written; "" for a core
  std::string program;        // "terraform-provider-aws", "terraform" or "tofu"
  std::string name;           // "hashicorp/aws", the same however it was written; or the program
  std::string conda_package;  // "" if conda-forge has none that is known to be the same thing

  // Throws SetupError if `source` is no provider address.
  static Tool provider(Text source);
  static Tool core(Text program);

  bool is_provider() const { return !source.empty(); }
  std::string type() const;  // "aws"
  // With the host that Terraform, and that OpenTofu, takes for granted.
  std::vector<std::string> full_addresses() const;
};

// "linux_amd64".
std::string platform_name();

}  // namespace squall::runner
