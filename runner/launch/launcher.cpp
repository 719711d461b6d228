#include "runner/launch/launcher.hpp"

#include <csignal>
#include <cstdio>

#include "runner/clock/shim.hpp"
#include "runner/platform/tracee.hpp"
#include "runner/system/roster.hpp"

namespace squall::runner {

int launch_provider(const LauncherOptions& options) {
  const Launch launch{options.command, current_environment()};
  const std::string& program = options.command[0];
  try {
    Roster roster(options.roster);
    const pid_t provider = start_on_clock(options.clock, launch);
    roster.report(Roster::Stage::on_clock, provider);
    // Terraform itself decides what Ctrl-C means for its providers.
    std::signal(SIGINT, SIG_IGN);
    return exit_code_of(reap(provider));
  } catch (const SetupError& error) {
    std::fprintf(stderr, "squall: %s runs in real time: %s\n", program.c_str(), error.what());
  }
  execute(program, launch);
  throw system_failure("run " + program);
}

}  // namespace squall::runner
