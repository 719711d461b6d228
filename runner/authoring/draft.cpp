#include "runner/authoring/draft.hpp"

#include <algorithm>
#include <stdexcept>

#include "base/regex.hpp"
#include "base/text.hpp"
#include "engine/service.hpp"
#include "scenario/names.hpp"

namespace squall::authoring {
namespace {

bool holds_string(const Value& value, const Value& wanted) {
  const auto holds = [&](const Value& inner) { return holds_string(inner, wanted); };
  return value == wanted || std::any_of(value.begin(), value.end(), holds) ||
         std::any_of(value.members().begin(), value.members().end(),
                     [&](const Member& member) { return holds(member.value); });
}

// What follows `marker` in the first entry that has it, up to one of the `ends`.
std::string logged_after(const std::vector<LogEntry>& entries, Text marker, Text ends) {
  for (const LogEntry& entry : entries) {
    for (const Text text : {Text(entry.source), Text(entry.text)}) {
      const std::size_t at = text.find(marker);
      if (at == Text::npos) continue;
      const Text rest = text.substr(at + marker.size());
      return std::string(trim(rest.substr(0, rest.find_first_of(ends))));
    }
  }
  return "";
}

std::string logged_command(const std::vector<LogEntry>& entries) {
  const std::string command = logged_after(entries, "CLI command args: []string{\"", "\"");
  return one_of(command, {"plan", "destroy", "refresh"}) ? command : "apply";
}

// The start of Terraform's error, up to where ids and the SDK's wording begin.
std::string logged_failure(const std::vector<LogEntry>& entries) {
  for (const char* marker : {"\" error: ", "EvalSequence, err: ", "\nError: ", "│ Error: "}) {
    std::string failure = logged_after(entries, marker, ":(\n\x1b");
    if (!failure.empty()) return failure;
  }
  return "";
}

// IAM and Route 53 sign for one region wherever the provider works, so they count last.
std::string logged_region(const std::vector<LoggedCall>& calls) {
  std::string region;
  for (const LoggedCall& call : calls) {
    if (!matches(region_pattern, call.region)) continue;
    if (region.empty() || region == default_region) region = call.region;
    if (call.operation != nullptr &&
        !one_of(call.operation->service->name, {"iam", "route53", "sts"})) {
      return call.region;
    }
  }
  return region.empty() ? std::string(default_region) : region;
}

std::string draft_unemulated(const std::vector<LoggedCall>& calls, Scrubber& scrubber) {
  std::vector<std::string> names;
  for (const LoggedCall& call : calls) {
    if (call.operation != nullptr && find_handler(call.operation->call) != nullptr) continue;
    // The SDK's logger races with the sending of a body, and sometimes has only its end.
    if (call.unknown_call.ends_with("(no Action)")) continue;
    // A REST call's path may name anything.
    const std::string name = call.operation != nullptr
                                 ? call.operation->call
                                 : call.unknown_call.substr(0, call.unknown_call.find(' '));
    const std::string line = concat("#   ", scrubber.scalar(name), "\n");
    if (std::count(names.begin(), names.end(), line) == 0) names.push_back(line);
  }
  if (names.empty()) return "";
  return concat("\n# The log has calls that squall does not emulate. Leave out what makes them:\n",
                join(names, ""));
}

std::string draft_steps(const std::vector<LogEntry>& entries, Scrubber& scrubber) {
  const std::string step = concat("\nsteps:\n  - terraform: ", logged_command(entries), "\n");
  const std::string release = logged_after(entries, "terraform-provider-aws_v", "_:\n \"");
  const bool has_release = matches(R"(\d+\.\d+\.\d+)", release);
  const std::string failure = logged_failure(entries);
  if (failure.empty()) {
    return concat(has_release ? concat("\n# The log is from provider ", release, ".") : "",
                  "\n# It shows no error of Terraform's: say under `bugs` what went wrong.", step);
  }
  return concat(has_release ? concat("\nproviders:\n  ", release, ": [reported]\n") : "", step,
                "    bugs:\n      reported: {exit: 1, output: ", scrubber.scalar(failure), "}\n");
}

}  // namespace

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

bool concerns(const LoggedCall& write, const LoggedCall& read) {
  if (write.operation->read_only || !write.succeeded() ||
      write.operation->service != read.operation->service) {
    return false;
  }
  bool names_something = false;
  for (const Member& member : read.input.members()) {
    const Value& name = member.value.is_list() ? member.value.at(0) : member.value;
    if (!name.is_string() || member.key == "AcceptLanguage") continue;
    if (!holds_string(write.input, name) && !contains(write.body, name)) return false;
    names_something = true;
  }
  return names_something;
}

bool says_not_found(const LoggedCall& call) {
  return !call.error.empty() &&
         matches(R"((?is).*(NotFound|NoSuch|Nonexistent|not found|not exist|not find).*)",
                 concat(call.error, " ", call.message));
}

std::string draft_from_log(Text log, Text log_name) {
  const std::vector<LogEntry> entries = read_log_entries(log);
  std::vector<LoggedCall> calls = read_logged_calls(entries);
  if (calls.empty()) {
    throw std::runtime_error(concat(log_name,
                                    " shows no call to AWS. It must be the output of "
                                    "Terraform with TF_LOG=debug or TF_LOG=trace."));
  }
  Scrubber scrubber(calls);
  const std::string heading =
      concat("# A draft from a log of ", calls.size(), calls.size() == 1 ? " call" : " calls",
             ". Read it over, and put the report's .tf files beside it.\n",
             "squall: 1\nabout: Say here what goes wrong.\nregion: ", logged_region(calls), "\n",
             draft_unemulated(calls, scrubber));
  std::erase_if(calls, [](const LoggedCall& call) { return call.operation == nullptr; });
  std::string draft = heading + draft_rules(calls, scrubber);
  draft += draft_lifecycles(calls, scrubber);
  draft += draft_steps(entries, scrubber);
  parse_scenario(draft, "the draft");
  return draft;
}

}  // namespace squall::authoring
