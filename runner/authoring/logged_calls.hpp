#pragma once

#include <string>
#include <vector>

#include "protocol/model.hpp"
#include "runner/authoring/log_entries.hpp"

namespace squall::authoring {

// An API call and its answer, as a provider logged them.
struct LoggedCall {
  Millis time = 0;
  const OperationModel* operation = nullptr;  // null if no model has it
  std::string unknown_call;
  std::string region;
  Value input;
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
std::vector<LoggedCall> read_logged_calls(const std::vector<LogEntry>& entries);

}  // namespace squall::authoring
