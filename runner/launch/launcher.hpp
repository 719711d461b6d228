#pragma once

#include <string>
#include <vector>

namespace squall::runner {

struct LauncherOptions {
  std::string clock;       // the path of the SharedClock; "" for real time
  std::string roster;      // and of the Roster, with a clock
  std::string cache;       // the folder of the Cache; "" to start the provider afresh
  std::string run_folder;  // lasts as long as any state does
  std::vector<std::string> command;
};

// Runs a provider for the Terraform that started this process, and gives its exit code. Where it
// cannot be put on the shared clock it runs on the kernel's, and the Skipper leaves time alone.
int launch_provider(const LauncherOptions& options);

}  // namespace squall::runner
