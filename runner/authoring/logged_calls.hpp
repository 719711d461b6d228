#pragma once

#include <set>
#include <span>
#include <string>
#include <vector>

#include "protocol/model.hpp"
#include "runner/authoring/log_entries.hpp"

namespace squall::authoring {

// An API call and its answer, as a provider logged them.
struct LoggedCall {
  std::size_t line = 0;
  Millis time = 0;
  const OperationModel* operation = nullptr;  // null if no model has it
  std::string unknown_call;
  std::string region;
  std::string rpc;  // what Terraform had asked of the provider, if the log says: "ReadResource"
  Value input;
  // The members that differ in parallel requests to which the answer could belong as well.
  std::set<std::string> doubtful;
  int status = 0;  // 0 if the log shows no answer
  std::string body;
  std::string error;
  std::string message;

  bool succeeded() const { return status > 0 && error.empty(); }
  // The values of the answer's JSON members or XML elements of that name, at any depth.
  // The body is searched and not parsed, because providers cut long ones short.
  std::vector<std::string> answered(Text name) const;
};

// In the order of their requests.
using LoggedCalls = std::span<const LoggedCall>;

struct CallsInLog {
  std::vector<LoggedCall> calls;
  std::vector<std::string> gaps;  // what the log lacks because it is an excerpt, as sentences
};

// Throws, naming the line, if a call's entry is no longer as Terraform wrote it.
CallsInLog read_logged_calls(const std::vector<LogEntry>& entries, Text log_name);

}  // namespace squall::authoring
