#include <cstdio>
#include <memory>

#include "base/regex.hpp"
#include "base/text.hpp"
#include "cli/command.hpp"
#include "runner/config/hcl.hpp"
#include "runner/session/wiring.hpp"
#include "runner/system/files.hpp"
#include "runner/tools/release.hpp"
#include "scenario/scenario.hpp"

namespace squall::cli {
namespace {

struct EnvFlags {
  std::string url = "http://127.0.0.1:4566";
  std::string account{default_account};
  std::string region{default_region};
  std::string provider;
  bool hcl = false;
};

std::string shell_exports(const EnvFlags& flags) {
  runner::Environment variables = runner::identity_variables(flags.account, flags.region);
  runner::overlay(variables, runner::endpoint_variables(flags.url));
  // Any of these would win over what is exported.
  std::string text =
      "unset AWS_PROFILE AWS_DEFAULT_PROFILE AWS_SESSION_TOKEN AWS_IGNORE_CONFIGURED_ENDPOINT_URLS";
  for (const auto& [name, value] : runner::current_environment()) {
    if (matches(R"(AWS_ENDPOINT_URL_\w+)", name)) text += concat(" ", name);
  }
  text += "\n";
  for (const auto& [name, value] : variables) {
    const bool is_plain = matches(R"([\w./:-]+)", value);
    text += concat("export ", name, "=", is_plain ? value : runner::shell_quote(value), "\n");
  }
  return text;
}

// Lined up as `terraform fmt` would.
std::string hcl_attributes(const std::vector<std::pair<std::string, std::string>>& attributes,
                           Text indent) {
  std::size_t width = 0;
  for (const auto& [name, value] : attributes) width = std::max(width, name.size());
  std::string text;
  for (const auto& [name, value] : attributes) {
    text += concat(indent, name, std::string(width - name.size(), ' '), " = ", value, "\n");
  }
  return text;
}

// A release refuses an endpoint that it does not know.
std::string provider_block(const EnvFlags& flags) {
  const std::optional<runner::Version> release = runner::Version::parse(flags.provider);
  if (!release && !flags.provider.empty()) {
    throw runner::SetupError(
        concat("--provider ", flags.provider, " is not a release number such as 4.32.0"));
  }
  const auto is_before = [&](int major, int minor) {
    return release && *release < runner::Version{major, minor};
  };
  std::vector<std::pair<std::string, std::string>> endpoints;
  for (const std::string key :
       {"acm", "cloudcontrolapi", "cloudformation", "ec2", "elb", "elbv2", "iam", "organizations",
        "route53", "s3", "s3control", "sagemaker", "servicecatalog", "sts", "wafv2"}) {
    if ((key == "cloudcontrolapi" && is_before(3, 62)) || (key == "elbv2" && is_before(3, 65)))
      continue;
    endpoints.emplace_back(key, runner::hcl_quote(flags.url));
  }
  return concat(
      "provider \"aws\" {\n",
      hcl_attributes({{"region", runner::hcl_quote(flags.region)},
                      {"access_key", runner::hcl_quote(flags.account)},
                      {"secret_key", "\"squall\""},
                      {"skip_metadata_api_check", "true"},
                      {is_before(4, 0) ? "s3_force_path_style" : "s3_use_path_style", "true"}},
                     "  "),
      "\n  endpoints {\n", hcl_attributes(endpoints, "    "), "  }\n}\n");
}

int print_env(const EnvFlags& flags) {
  if (!matches(R"(https?://[\w.:\[\]-]+/?)", flags.url)) {
    throw runner::SetupError(
        concat("--url ", flags.url, " is not an address such as http://127.0.0.1:4566"));
  }
  if (!matches(R"(\d{12})", flags.account)) {
    throw runner::SetupError(concat("--account ", flags.account, " is not 12 digits"));
  }
  std::fputs((flags.hcl ? provider_block(flags) : shell_exports(flags)).c_str(), stdout);
  return exit_ok;
}

Action declare_env(Flags& flags) {
  const auto chosen = std::make_shared<EnvFlags>();
  if (const std::string url = runner::variable("SQUALL_URL"); !url.empty()) chosen->url = url;
  flags.option("--url", chosen->url, "Where the server listens");
  flags.option("--account", chosen->account, "The account to act in");
  flags.option("--region", chosen->region, "The region to act in");
  flags.flag("--hcl", chosen->hcl, "Print a provider block instead of shell exports");
  flags.option("--provider", chosen->provider, "The release that the block is for, if before 4.0");
  return [chosen] { return print_env(*chosen); };
}

const Command env_command{"env", "Print what points a client at a running server", declare_env};

}  // namespace
}  // namespace squall::cli
