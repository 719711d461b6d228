#pragma once

#include <optional>
#include <string>

#include "protocol/http_message.hpp"
#include "runner/authoring/log_entries.hpp"

namespace squall::authoring {

// A request or an answer, in whichever form the provider logged it.
struct LoggedMessage {
  // SDK v1 dumps an answer's head and its body as two entries.
  enum class Kind : std::uint8_t { request, answer, answer_head, answer_body };

  Kind kind = Kind::request;
  std::string key;     // the same for a request and its answer, and maybe for others too
  std::string action;  // "GetRole", if the log says so outside the request
  std::string rpc;     // what Terraform had asked of the provider: "ReadResource"
  HttpRequest http;    // an answer's status is in `target`
  std::string damage;  // what happened to the entry since Terraform wrote it, or ""
};

// Nothing if the entry is about something else.
std::optional<LoggedMessage> read_logged_message(const LogEntry& entry);

// The `key=value` pairs that follow an entry's message.
Value fields_of(const LogEntry& entry);

}  // namespace squall::authoring
