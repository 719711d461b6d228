#include <memory>

#include "base/json.hpp"
#include "cli/command.hpp"
#include "runner/report/console.hpp"
#include "runner/session/client_command.hpp"
#include "runner/system/interrupt.hpp"

namespace squall::cli {
namespace {

struct ExecFlags {
  std::string scenario;
  std::string policy;
  runner::ClientCommand command;
};

int exec_client(ExecFlags flags) {
  const Scenario scenario = flags.scenario.empty() ? Scenario{} : load_scenario(flags.scenario);
  flags.command.gathers_policy = !flags.policy.empty();
  // A path that cannot be written is found out before the command runs.
  if (flags.command.gathers_policy) runner::write_file(flags.policy, "");
  const runner::ClientResult result =
      runner::run_client(scenario, flags.command, runner::print_note);
  if (flags.command.gathers_policy) {
    runner::write_file(flags.policy, to_pretty_json(result.smallest_policy) + "\n");
  }
  for (const std::string& problem : result.not_emulated) runner::print_note(problem);
  for (const std::string& problem : result.never_fired) runner::print_note(problem);
  return result.exit_code == exit_ok && !result.never_fired.empty() ? exit_failed
                                                                    : result.exit_code;
}

Action declare_exec(Flags& flags) {
  const auto chosen = std::make_shared<ExecFlags>();
  runner::ClientCommand& command = chosen->command;
  flags.option("--scenario", chosen->scenario, "A scenario file to start with");
  flags.option("--provider", command.provider,
               "A release or a binary for Terraform to use, with its waits skipped");
  flags.flag("--real-time", command.real_time, "Do not skip that provider's waits");
  flags.option("--direct", command.direct_hosts,
               "A host that the command may reach for real; may be repeated");
  flags.flag("--strict", command.strict, "Refuse references to things that do not exist here");
  flags.flag("--log", command.log_calls, "Log each call on stderr");
  flags.option("--policy", chosen->policy, "Write the smallest IAM policy that allows its calls");
  flags.command_line(command.arguments, "After --, the command and its arguments");
  return [chosen] { return runner::run_interruptibly([&] { return exec_client(*chosen); }); };
}

const Command exec_command{"exec", "Run any client wired to a private server", declare_exec};

}  // namespace
}  // namespace squall::cli
