#include "runner/authoring/logged_calls.hpp"

#include <algorithm>
#include <pugixml.hpp>
#include <stdexcept>

#include "base/json.hpp"
#include "base/text.hpp"
#include "protocol/wire.hpp"
#include "runner/authoring/call_pairing.hpp"
#include "runner/authoring/logged_message.hpp"

namespace squall::authoring {
namespace {

std::string first_answered(const LoggedCall& call, std::initializer_list<const char*> names) {
  for (const char* name : names) {
    const std::vector<std::string> values = call.answered(name);
    if (!values.empty()) return values.front();
  }
  return "";
}

LoggedCall call_from_answer(const HttpRequest& answer) {
  LoggedCall call{.status = static_cast<int>(
                      std::clamp<std::int64_t>(parse_integer(answer.target).value_or(0), 0, 599)),
                  .body = answer.body};
  if (call.status < 300) return call;
  call.error = answer.header("X-Amzn-ErrorType");
  if (call.error.empty()) call.error = first_answered(call, {"__type", "Code", "code"});
  // "aws.protocols#Code:http://..." is one way of writing Code.
  call.error = after_last(call.error.substr(0, call.error.find(':')), '#');
  if (call.error.empty()) call.error = call.status == 404 ? "NotFound" : "UnknownError";
  call.message = first_answered(call, {"Message", "message"});
  return call;
}

LoggedCall call_from_request(const LogEntry& entry, LoggedMessage message) {
  HttpRequest& request = message.http;
  Route route = route_request(request);
  // The SDK's logger races with the sending of a body, and sometimes has only its end.
  if (route.unknown_call.ends_with("(no Action)") && !message.action.empty()) {
    const std::size_t whole_fields = std::min(request.body.find('&'), request.body.size());
    request.body.replace(0, whole_fields, concat("Action=", message.action));
    route = route_request(request);
  }
  LoggedCall call{entry.line,         entry.time,   route.operation,
                  route.unknown_call, route.region, message.rpc};
  if (route.operation == nullptr) {
    // For its secrets.
    call.input = try_parse_json(request.body)
                     .value_or(HttpRequest{.target = concat("/?", request.body)}.query());
    return call;
  }
  try {
    call.input = decode_request(route, request);
  } catch (const ApiError&) {
    call.input = object();  // the log has only the start of it
  }
  return call;
}

std::int64_t declared_length(const HttpRequest& message) {
  return parse_integer(message.header("Content-Length")).value_or(-1);
}

// Whether the body is all there, or else the provider or Terraform shortened it.
bool has_whole_body(const HttpRequest& message) {
  constexpr std::int64_t longest_line = 32 << 10;
  const Text body = message.body;
  if (contains(body, "[truncated") || declared_length(message) > longest_line) return true;
  if (body.empty()) return declared_length(message) <= 0;
  if (body.starts_with('{')) return body.ends_with('}') || contains(body, "}\n");
  if (!body.starts_with('<') || body.ends_with("/>")) return true;
  const Text root =
      body.substr(std::min(body.find('<', body.starts_with("<?") ? 1 : 0), body.size() - 1) + 1);
  return root.starts_with('!') ||
         contains(body, concat("</", root.substr(0, root.find_first_of(" \n>")), '>'));
}

// Follows the log's messages, and stops at one that cannot be trusted.
class CallReader {
 public:
  CallReader(const std::vector<LogEntry>& entries, Text log_name)
      : entries_(entries), log_name_(log_name) {}

  CallsInLog read() {
    // Where providers have names in the log, calls under no name are those of the S3 backend.
    const bool names_providers =
        std::any_of(entries_.begin(), entries_.end(), [](const LogEntry& entry) {
          return !entry.source.empty() && contains(entry.heading(), "[aws-sdk-go");
        });
    for (const LogEntry& entry : entries_) {
      if (names_providers && entry.source.empty() && !entry.is_loose &&
          entry.text.starts_with("[aws-sdk-go")) {
        continue;
      }
      if (auto message = read_logged_message(entry)) take(entry, std::move(*message));
    }
    while (!heads_.empty()) take_body(heads_.begin(), "", entries_.back());
    if (lone_errors_ > 0) {
      found_.gaps.push_back(
          concat("Line ", first_lone_error_, " of the log has an error whose request is missing",
                 lone_errors_ > 1 ? concat(", as do ", lone_errors_ - 1, " later entries") : "",
                 ". The draft has no rule for that."));
    }
    return std::move(found_);
  }

 private:
  // An answer whose body is still to come.
  struct Head {
    const LogEntry* entry;
    LoggedMessage message;
  };

  void take(const LogEntry& entry, LoggedMessage message) {
    if (!message.damage.empty()) return damaged(entry, entry, message.damage);
    switch (message.kind) {
      case LoggedMessage::Kind::request:
        return take_request(entry, std::move(message));
      case LoggedMessage::Kind::answer:
        return take_answer(entry, entry, message);
      case LoggedMessage::Kind::answer_head:
        if (heads_.size() == most_heads) take_body(heads_.begin(), "", entry);
        return heads_.push_back({&entry, std::move(message)});
      case LoggedMessage::Kind::answer_body:
        if (!heads_.empty()) take_body(head_of(message.http.body), message.http.body, entry);
    }
  }

  void take_request(const LogEntry& entry, LoggedMessage message) {
    const std::string key = message.key;
    const bool is_whole = message.http.body.empty() || has_whole_body(message.http);
    LoggedCall call = call_from_request(entry, std::move(message));
    if (!is_whole && has_plain_bodies(call)) return damaged(entry, entry, cut_body);
    pairing_.add_request(key, std::move(call));
  }

  // The oldest that the body fits best.
  std::vector<Head>::iterator head_of(Text body) {
    const bool is_error = contains(body, "<Error>") || contains(body, "\"__type\"");
    const auto fit = [&](const Head& head) {
      const HttpRequest& http = head.message.http;
      return (http.target.starts_with('2') != is_error ? 4 : 0) +
             (contains(body.substr(0, 200), concat('<', head.message.action, "Response")) ? 2 : 0) +
             (declared_length(http) == std::ssize(body) ? 1 : 0);
    };
    return std::max_element(heads_.begin(), heads_.end(), [&](const Head& left, const Head& right) {
      return fit(left) < fit(right);
    });
  }

  void take_body(std::vector<Head>::iterator waiting, Text body, const LogEntry& last) {
    Head head = std::move(*waiting);
    heads_.erase(waiting);
    head.message.http.body = body;
    const bool is_near_end = &entries_.back() - head.entry < std::ptrdiff_t{10};
    take_answer(*head.entry, body.empty() && !is_near_end ? *head.entry : last, head.message);
  }

  void take_answer(const LogEntry& first, const LogEntry& last, const LoggedMessage& message) {
    LoggedCall answer = call_from_answer(message.http);
    const bool failed = !answer.error.empty();
    const bool is_whole = has_whole_body(message.http);
    if (!is_whole && &last == &entries_.back()) return damaged(first, last, cut_body);
    const LoggedCall* call = pairing_.add_answer(message.key, std::move(answer));
    if (call == nullptr && failed && lone_errors_++ == 0) first_lone_error_ = first.line;
    if (call == nullptr || !has_plain_bodies(*call)) return;
    // People shorten a long answer by hand, which loses no error.
    constexpr int most_shortened = 2;
    if (!is_whole && (failed || ++shortened_ > most_shortened)) damaged(first, last, cut_body);
    if (failed && call->status < 500 && one_of(call->error, {"NotFound", "UnknownError"}) &&
        !call->body.empty() && !contains(call->body, call->error) &&
        !contains(lower(call->body), "<html")) {
      damaged(first, last, "is an error with no code: lines were wrapped, or XML tags were lost");
    }
  }

  // Providers leave out and redact the bodies of S3.
  static bool has_plain_bodies(const LoggedCall& call) {
    return call.operation != nullptr && call.operation->service->name != "s3";
  }

  // An excerpt may start and end anywhere, so its first line and last entry are let off.
  void damaged(const LogEntry& first, const LogEntry& last, Text cause) {
    if (first.is_loose && first.line == 1 && entries_.size() > 1) return;
    if (&last == &entries_.back() && !found_.calls.empty()) {
      if (!found_.gaps.empty()) return;
      return found_.gaps.push_back(concat("The log ends within the call at line ", first.line,
                                          ". The draft has nothing from there on."));
    }
    throw std::runtime_error(concat(log_name_, ':', first.line, ": this entry ", cause,
                                    ". Use the log as Terraform wrote it (TF_LOG_PATH saves it), "
                                    "or the raw log of the CI job."));
  }

  static constexpr std::size_t most_heads = 64;
  static constexpr const char* cut_body =
      "lacks all or part of its body: lines were cut short or filtered out";

  const std::vector<LogEntry>& entries_;
  Text log_name_;
  CallsInLog found_;
  CallPairing pairing_{found_.calls};
  std::vector<Head> heads_;
  int shortened_ = 0;
  std::size_t lone_errors_ = 0;
  std::size_t first_lone_error_ = 0;
};

std::optional<std::string> leading_json_string(std::string_view text) {
  if (!text.starts_with('"')) return std::nullopt;
  std::size_t end = 1;
  while (end < text.size() && text[end] != '"') end += text[end] == '\\' ? 2 : 1;
  const std::optional<Value> value = try_parse_json(text.substr(0, end + 1));
  return value ? std::optional(value->str()) : std::nullopt;
}

std::string leading_xml_text(std::string_view text) {
  pugi::xml_document document;
  document.load_string(concat("<a>", text.substr(0, text.find('<')), "</a>").c_str());
  return document.child_value("a");
}

}  // namespace

std::vector<std::string> LoggedCall::answered(Text name) const {
  // The dump of a chunked answer starts with a length.
  const std::size_t start = body.find_first_of("<{");
  const bool is_xml = start != Text::npos && body[start] == '<';
  const std::string opening = is_xml ? concat('<', name, '>') : concat('"', name, "\":");
  std::vector<std::string> values;
  for (std::size_t at = body.find(opening); at != Text::npos; at = body.find(opening, at + 1)) {
    const std::string_view rest = trim(Text(body).substr(at + opening.size()));
    const std::optional<std::string> value =
        is_xml ? std::optional(leading_xml_text(rest)) : leading_json_string(rest);
    if (value && !value->empty()) values.push_back(*value);
  }
  return values;
}

CallsInLog read_logged_calls(const std::vector<LogEntry>& entries, Text log_name) {
  return CallReader(entries, log_name).read();
}

}  // namespace squall::authoring
