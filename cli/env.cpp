#include <cstdio>
#include <memory>

#include "base/regex.hpp"
#include "base/text.hpp"
#include "cli/command.hpp"
#include "runner/client/outside.hpp"
#include "runner/client/provider_block.hpp"
#include "runner/report/console.hpp"
#include "runner/system/process.hpp"
#include "scenario/scenario.hpp"

namespace squall::cli {
namespace {

struct EnvFlags : runner::ServerChoice {
  std::string provider;
  bool hcl = false;
};

std::optional<runner::Version> release_for(const EnvFlags& flags) {
  if (flags.provider.empty()) return runner::release_used_in(".");
  if (auto release = runner::Version::parse(flags.provider)) return release;
  throw runner::SetupError(
      concat("--provider ", flags.provider, " is not a release number such as 4.32.0"));
}

int print_env(const EnvFlags& flags) {
  if (!matches(R"(https?://[\w.:\[\]-]+/?)", flags.url)) {
    throw runner::SetupError(
        concat("--url ", flags.url, " is not an address such as http://127.0.0.1:4566"));
  }
  if (!matches(R"(\d{12})", flags.account)) {
    throw runner::SetupError(concat("--account ", flags.account, " is not 12 digits"));
  }
  runner::step_outside();
  const std::string text = flags.hcl ? runner::provider_block(flags, release_for(flags))
                                     : runner::shell_exports(flags, runner::print_note);
  std::fputs(text.c_str(), stdout);
  return exit_ok;
}

Action declare_env(Flags& flags) {
  const auto chosen = std::make_shared<EnvFlags>();
  chosen->url = runner::variable("SQUALL_URL");
  if (chosen->url.empty()) chosen->url = "http://127.0.0.1:4566";
  chosen->account = default_account;
  chosen->region = default_region;
  flags.option("--url", chosen->url, "Where the server listens");
  flags.option("--account", chosen->account, "The account to act in");
  flags.option("--region", chosen->region, "The region to act in");
  flags.option("--direct", chosen->direct_hosts,
               "A host that the shell may reach for real; may be repeated");
  flags.flag("--hcl", chosen->hcl, "Print a provider block instead of shell exports");
  flags.option("--provider", chosen->provider,
               "The release that the block is for, if not this folder's");
  return [chosen] { return print_env(*chosen); };
}

const Command env_command{"env", "Print what points a client at a running server", declare_env};

}  // namespace
}  // namespace squall::cli
