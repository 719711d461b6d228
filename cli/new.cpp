#include <cstdio>
#include <memory>

#include "cli/command.hpp"
#include "runner/authoring/scaffold.hpp"

namespace squall::cli {
namespace {

Action declare_new(Flags& flags) {
  auto folder = std::make_shared<std::string>(".");
  flags.option("DIR", *folder, "The folder with the .tf files");
  return [folder] {
    const std::string path = authoring::write_new_scenario(*folder);
    std::printf(
        "wrote %s\nRun it with `squall run` and the release to test, as in --provider 5.16.0\n",
        path.c_str());
    return exit_ok;
  };
}

const Command new_command{"new", "Write a working scenario around existing .tf files", declare_new};

}  // namespace
}  // namespace squall::cli
