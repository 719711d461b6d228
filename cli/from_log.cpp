#include <cstdio>
#include <memory>

#include "cli/command.hpp"
#include "runner/authoring/draft.hpp"
#include "runner/authoring/log_file.hpp"

namespace squall::cli {
namespace {

Action declare_from_log(Flags& flags) {
  auto path = std::make_shared<std::string>();
  flags.option("LOG", *path, "Terraform's output with TF_LOG=debug, or - for standard input");
  flags.required();
  return [path] {
    const bool piped = *path == "-";
    const std::string name = piped ? "the input" : *path;
    const authoring::Draft draft = authoring::draft_from_log(
        authoring::read_log_file(piped ? "/dev/stdin" : *path, name), name);
    std::fputs(draft.yaml.c_str(), stdout);
    for (const std::string& gap : draft.gaps) std::fprintf(stderr, "squall: %s\n", gap.c_str());
    return exit_ok;
  };
}

const Command from_log_command{"from-log", "Print a draft scenario from a bug report's debug log",
                               declare_from_log};

}  // namespace
}  // namespace squall::cli
