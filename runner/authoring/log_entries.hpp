#pragma once

#include <string>
#include <vector>

#include "base/time.hpp"

namespace squall::authoring {

// One message of Terraform's log, however many lines it takes.
struct LogEntry {
  Millis time = 0;
  std::string source;  // "provider.terraform-provider-aws_v5.16.0_x5"; "" for Terraform's own
  std::string text;
  Value fields;  // of an entry logged as JSON
};

// TF_LOG as text, from Terraform 0.12 on, or as JSON.
std::vector<LogEntry> read_log_entries(Text log);

// The `key=value` pairs that follow an entry's message.
Value fields_of(const LogEntry& entry);

}  // namespace squall::authoring
