#include <cstdio>
#include <memory>

#include "cli/command.hpp"
#include "runner/authoring/draft.hpp"
#include "runner/system/files.hpp"

namespace squall::cli {
namespace {

Action declare_from_log(Flags& flags) {
  auto path = std::make_shared<std::string>();
  flags.option("LOG", *path, "Terraform's output with TF_LOG=debug, or - for standard input");
  flags.required();
  return [path] {
    const bool piped = *path == "-";
    const std::string log = runner::read_file(piped ? "/dev/stdin" : *path);
    std::fputs(authoring::draft_from_log(log, piped ? "the input" : *path).c_str(), stdout);
    return exit_ok;
  };
}

const Command from_log_command{"from-log", "Print a draft scenario from a bug report's debug log",
                               declare_from_log};

}  // namespace
}  // namespace squall::cli
