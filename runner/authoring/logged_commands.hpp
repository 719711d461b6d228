#pragma once

#include <optional>
#include <string>
#include <vector>

#include "runner/authoring/logged_calls.hpp"

namespace squall::authoring {

// One run of Terraform. TF_LOG_PATH and CI jobs put several in one file.
struct LoggedCommand {
  std::vector<std::string> words{"apply"};  // as a step has them
  LoggedCalls calls;
  std::string release;  // of the AWS provider, or ""
  std::string failure;  // its first error, or ""
  std::size_t failure_line = 0;
  // Whether Terraform's state had resources already, if the log says.
  std::optional<bool> had_resources;
};

// Those that made calls.
std::vector<LoggedCommand> read_logged_commands(const std::vector<LogEntry>& entries,
                                                LoggedCalls calls);

}  // namespace squall::authoring
