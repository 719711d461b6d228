#include "runner/authoring/explain.hpp"

#include <cstdio>
#include <memory>

#include "cli/command.hpp"

namespace squall::cli {
namespace {

Action declare_explain(Flags& flags) {
  auto topic = std::make_shared<std::string>();
  flags.option("TOPIC", *topic, "iam, iam:GetRole, sagemaker:Domain, resources or settings");
  return [topic] {
    std::fputs(authoring::explain(*topic).c_str(), stdout);
    return exit_ok;
  };
}

const Command explain_command{
    "explain", "List a service's calls, a call's members and errors, or a resource's statuses",
    declare_explain};

}  // namespace
}  // namespace squall::cli
