#pragma once

#include <string>
#include <vector>

#include "runner/tools/obtain.hpp"

namespace squall::runner {

struct ServerChoice {
  std::string url;
  std::string account;
  std::string region;
  std::vector<std::string> direct_hosts;
};

// Shell commands after which every client reaches that server, or fails. They are complete even if
// the server is not ready, since a shell that was left as it was would reach AWS.
std::string shell_exports(const ServerChoice& server, const Notify& notify);

}  // namespace squall::runner
