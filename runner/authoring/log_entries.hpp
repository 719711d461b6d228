#pragma once

#include <string>
#include <vector>

#include "base/time.hpp"

namespace squall::authoring {

// One message of Terraform's log, however many lines it takes.
struct LogEntry {
  std::size_t line = 0;  // where it starts in the file
  Millis time = 0;
  std::string source;  // "provider.terraform-provider-aws_v5.16.0_x5"; "" for Terraform's own
  std::string text;    // with no blank line and no indentation
  Value fields;        // of an entry logged as JSON
  // A line with no log level: an error as Terraform prints it, or what is left of a call's entry.
  bool is_loose = false;

  Text heading() const { return Text(text).substr(0, text.find('\n')); }
};

// TF_LOG as text, from Terraform 0.12 on, or as JSON, with or without a prefix on each line.
std::vector<LogEntry> read_log_entries(Text log);

// How often the text has the words with which a provider starts to log a request or an answer.
std::size_t count_call_headings(Text text);

}  // namespace squall::authoring
