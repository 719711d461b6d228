#include "runner/authoring/call_meaning.hpp"

#include "base/regex.hpp"
#include "base/text.hpp"

namespace squall::authoring {

std::string verb_of(const OperationModel& operation) {
  return operation.name.substr(0, operation.name.find_first_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ", 1));
}

std::string noun_of(const OperationModel& operation) {
  return operation.name.substr(verb_of(operation).size());
}

std::string event_of(const OperationModel& operation) {
  const std::string verb = verb_of(operation);
  if (one_of(verb, {"Provision", "Register", "Request", "Import"})) return "create";
  if (one_of(verb, {"Terminate", "Deregister"})) return "delete";
  return verb == "Modify" ? "update" : lower(verb);
}

// STS changes nothing that Terraform manages.
bool is_write(const LoggedCall& call) {
  return call.operation != nullptr && !call.operation->read_only &&
         call.operation->service->name != "sts";
}

bool says_not_found(const LoggedCall& call) {
  return !call.error.empty() &&
         matches(R"((?is).*(NotFound|NoSuch|Nonexistent|not found|not exist|not find).*)",
                 concat(call.error, " ", call.message));
}

}  // namespace squall::authoring
