#include "runner/client/stand_in.hpp"

#include <memory>

#include "cli/command.hpp"
#include "runner/report/console.hpp"

namespace squall::cli {
namespace {

Action declare_stand_in(Flags& flags) {
  const auto folder = std::make_shared<std::string>();
  const auto command = std::make_shared<std::vector<std::string>>();
  flags.option("--folder", *folder, "That of the stand-ins");
  flags.command_line(*command, "Terraform and its arguments");
  return [=] {
    try {
      runner::be_stand_in(*folder, *command, runner::print_note);
    } catch (const runner::SetupError& error) {
      runner::print_note(error.what());
    }
    return exit_failed;  // from `plan`, 2 would mean that there are changes
  };
}

// What `terraform` and `tofu` run under `exec` and after `env`.
const Command stand_in_command{"stand-in", "", declare_stand_in};

}  // namespace
}  // namespace squall::cli
