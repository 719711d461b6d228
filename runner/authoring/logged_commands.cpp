#include "runner/authoring/logged_commands.hpp"

#include <algorithm>

#include "base/json.hpp"
#include "base/regex.hpp"
#include "base/text.hpp"
#include "runner/authoring/logged_message.hpp"

namespace squall::authoring {
namespace {

using Entries = std::span<const LogEntry>;

constexpr std::string_view arguments_marker = "CLI command args: []string{";

std::string_view text_after(Text text, Text marker) {
  const std::size_t at = text.find(marker);
  return at == Text::npos ? std::string_view() : text.substr(at + marker.size());
}

std::vector<std::string> step_words(const LogEntry& first) {
  const Text listed = text_after(first.heading(), arguments_marker);
  const Value arguments =
      try_parse_json(concat('[', listed.substr(0, listed.rfind('}')), ']')).value_or(list());
  const std::string& command = arguments.at(0).str();
  const std::size_t count = arguments.size();
  if (command == "import" && count >= 3) {
    return {command, arguments.at(count - 2).str(), arguments.at(count - 1).str()};
  }
  if (one_of(command, {"plan", "destroy", "refresh"})) return {command};
  if (arguments.contains("-destroy")) return {"destroy"};
  return {arguments.contains("-refresh-only") ? "refresh" : "apply"};
}

std::string release_in(Entries entries) {
  for (const char* marker :
       {"terraform-provider-aws_v", "/hashicorp/aws/", " terraform-provider-aws/"}) {
    for (const LogEntry& entry : entries) {
      for (const Text text : {Text(entry.source), Text(entry.text)}) {
        const Text rest = text_after(text, marker);
        const Text release = rest.substr(0, rest.find_first_of("_:/\n \""));
        if (!release.empty() && matches(R"(\d+\.\d+\.\d+)", release)) return std::string(release);
      }
    }
  }
  return "";
}

// Three ways in which an error is logged, from the surest to the least.
std::string error_of_core(const LogEntry& entry) {
  if (entry.text.starts_with("vertex \"")) return std::string(text_after(entry.text, "\" error: "));
  return std::string(entry.source.empty() ? text_after(entry.text, "EvalSequence, err: ") : "");
}

std::string error_of_provider(const LogEntry& entry) {
  if (!entry.text.starts_with("Response contains error diagnostic")) return "";
  const Value fields = fields_of(entry);
  const Value& detail = fields["diagnostic_detail"];
  return concat(fields["diagnostic_summary"], detail.empty() ? "" : ": ", detail);
}

std::string error_as_printed(const LogEntry& entry) {
  const bool is_printed = entry.is_loose || entry.source.ends_with(".ui");
  return is_printed && entry.text.starts_with("Error: ") ? entry.text.substr(7) : "";
}

void find_failure(Entries entries, LoggedCommand& command) {
  constexpr std::size_t longest = 64 << 10;  // all that Terraform prints next may be in the entry
  for (const auto error_in : {error_of_core, error_of_provider, error_as_printed}) {
    for (const LogEntry& entry : entries) {
      command.failure = error_in(entry).substr(0, longest);
      command.failure_line = entry.line;
      if (!command.failure.empty()) return;
    }
  }
}

std::optional<bool> state_had_resources(Entries entries, LoggedCalls calls) {
  const auto is_refresh = [](const LoggedCall& call) { return call.rpc == "ReadResource"; };
  if (std::any_of(calls.begin(), calls.end(), is_refresh)) return true;
  std::optional<bool> had;
  for (const LogEntry& entry : entries) {
    const Text change = text_after(entry.heading(), ": applying the planned ");
    if (change.starts_with("Update") || contains(change, "Delete")) return true;
    if (change.starts_with("Create")) had = false;
  }
  return had;
}

// The lines at which commands start.
std::vector<std::size_t> command_starts(Entries entries, LoggedCalls calls) {
  std::vector<std::size_t> starts;
  for (const LogEntry& entry : entries) {
    if (entry.text.starts_with(arguments_marker)) starts.push_back(entry.line);
  }
  if (!starts.empty()) return starts;
  // With TF_LOG_PROVIDER alone: no command refreshes once it has changed something.
  bool has_applied = false;
  for (const LoggedCall& call : calls) {
    if (call.rpc == "ReadResource" && has_applied) starts.push_back(call.line);
    has_applied = call.rpc == "ApplyResourceChange" || (has_applied && call.rpc != "ReadResource");
  }
  return starts;
}

template <typename Item>
std::span<const Item> take_before_line(std::span<const Item>& items, std::size_t line) {
  const auto end = std::partition_point(items.begin(), items.end(),
                                        [&](const Item& item) { return item.line < line; });
  const std::span<const Item> taken(items.begin(), end);
  items = items.subspan(taken.size());
  return taken;
}

}  // namespace

std::vector<LoggedCommand> read_logged_commands(const std::vector<LogEntry>& entries,
                                                LoggedCalls calls) {
  std::vector<std::size_t> ends = command_starts(entries, calls);
  ends.push_back(Text::npos);
  const std::string any_release = release_in(entries);
  std::vector<LoggedCommand> commands;
  Entries unread = entries;
  Entries preamble;
  for (const std::size_t end : ends) {
    const Entries own = take_before_line(unread, end);
    LoggedCommand command{.calls = take_before_line(calls, end)};
    if (command.calls.empty()) {
      if (end == ends.front()) preamble = own;
      continue;
    }
    command.words = step_words(own.front());
    command.release = release_in(own);
    if (command.release.empty()) command.release = any_release;
    command.had_resources = state_had_resources(own, command.calls);
    find_failure(own, command);
    commands.push_back(std::move(command));
  }
  // A bug report may quote the error above the log.
  const auto failed = [](const LoggedCommand& command) { return !command.failure.empty(); };
  if (!commands.empty() && std::none_of(commands.begin(), commands.end(), failed)) {
    find_failure(preamble, commands.back());
  }
  return commands;
}

}  // namespace squall::authoring
