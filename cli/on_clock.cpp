#include <memory>

#include "cli/command.hpp"
#include "runner/clock/shim.hpp"

namespace squall::cli {
namespace {

Action declare_on_clock(Flags& flags) {
  const auto clock = std::make_shared<std::string>();
  const auto command = std::make_shared<std::vector<std::string>>();
  flags.option("--clock", *clock, "The shared clock");
  flags.required();
  flags.command_line(*command, "The program and its arguments");
  return [=] { return runner::run_on_clock(*clock, *command); };
}

// Terraform starts each provider through this, by way of a script that the runner writes.
const Command on_clock_command{"on-clock", "", declare_on_clock};

}  // namespace
}  // namespace squall::cli
