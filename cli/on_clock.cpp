#include <memory>

#include "cli/command.hpp"
#include "runner/clock/shim.hpp"

namespace squall::cli {

namespace {

// Terraform starts each provider through this, by way of a script that the runner writes.
const Command on_clock_command{"on-clock", "", [](Flags& flags) -> Action {
                                 auto clock = std::make_shared<std::string>();
                                 auto command = std::make_shared<std::vector<std::string>>();
                                 flags.option("--clock", *clock, "The shared clock");
                                 flags.required();
                                 flags.option("command", *command, "The program and its arguments");
                                 flags.required();
                                 return [=] { return runner::run_on_clock(*clock, *command); };
                               }};

}  // namespace

}  // namespace squall::cli
