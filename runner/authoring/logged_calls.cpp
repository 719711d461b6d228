#include "runner/authoring/logged_calls.hpp"

#include <algorithm>
#include <pugixml.hpp>

#include "base/json.hpp"
#include "base/text.hpp"
#include "protocol/wire.hpp"

namespace squall::authoring {
namespace {

// The start line goes into `method` and `target`: for an answer, the version and the status.
HttpRequest parse_http_dump(std::string_view dump) {
  HttpRequest message;
  dump = dump.substr(0, dump.find("\n-----------------------------------------------------"));
  const std::size_t blank = dump.find("\n\n");
  if (blank != Text::npos) message.body = trim(dump.substr(blank));
  for (const std::string& line : split(dump.substr(0, blank), '\n')) {
    const std::size_t colon = line.find(": ");
    if (!message.method.empty() && colon != Text::npos) {
      message.headers.push_back({line.substr(0, colon), line.substr(colon + 2)});
    } else if (message.method.empty() && contains(line, "HTTP/")) {
      const std::vector<std::string> words = split(line, ' ');
      message.method = words.front();
      message.target = words.size() > 1 ? words[1] : "";
    }
  }
  return message;
}

// `side` is "request" or "response".
HttpRequest message_from_fields(const Value& fields, Text side) {
  HttpRequest message{.method = fields["http.method"].to_text(),
                      .target = fields["http.status_code"].to_text(),
                      .body = std::string(trim(fields[concat("http.", side, ".body")]))};
  const std::string prefix = concat("http.", side, ".header.");
  for (const Member& field : fields.members()) {
    if (!field.key.starts_with(prefix)) continue;
    message.headers.push_back(
        {replace_all(field.key.substr(prefix.size()), "_", "-"), field.value.to_text()});
  }
  const std::string& url = fields["http.url"].str();
  if (const std::size_t scheme = url.find("://"); scheme != Text::npos) {
    const std::size_t path = url.find('/', scheme + 3);
    message.headers.push_back({"Host", url.substr(scheme + 3, path - scheme - 3)});
    message.target = path != Text::npos ? url.substr(path) : "/";
  }
  return message;
}

std::string first_answered(const LoggedCall& call, std::initializer_list<const char*> names) {
  for (const char* name : names) {
    const std::vector<std::string> values = call.answered(name);
    if (!values.empty()) return values.front();
  }
  return "";
}

// Puts requests together with their answers, which parallel resources interleave.
class CallPairing {
 public:
  void take(const LogEntry& entry) {
    const Text heading = Text(entry.text).substr(0, entry.text.find('\n'));
    const Text dump = Text(entry.text).substr(heading.size());
    const bool is_request = heading.starts_with("HTTP Request Sent");
    if (is_request || heading.starts_with("HTTP Response Received")) {
      take_structured(entry, is_request);
    } else if (heading.ends_with("[aws-sdk-go-v2] Request")) {
      add_request(entry, "", parse_http_dump(dump));
    } else if (heading.ends_with("[aws-sdk-go-v2] Response")) {
      add_answer("", parse_http_dump(dump));
    } else if (const std::size_t at = heading.find("[aws-sdk-go] "); at != Text::npos) {
      take_sdk_v1(entry, heading.substr(at + 13), dump);
    }
  }

  std::vector<LoggedCall> finish() {
    for (LoggedCall& call : calls_) {
      if (call.status < 300) continue;
      if (call.error.empty()) call.error = first_answered(call, {"__type", "Code", "code"});
      // "aws.protocols#Code:http://..." is one way of writing Code.
      call.error = after_last(call.error.substr(0, call.error.find(':')), '#');
      if (call.error.empty()) call.error = call.status == 404 ? "NotFound" : "UnknownError";
      call.message = first_answered(call, {"Message", "message"});
    }
    return std::move(calls_);
  }

 private:
  struct Waiting {
    std::string key;
    std::size_t call;
  };

  void take_structured(const LogEntry& entry, bool is_request) {
    const Value fields = fields_of(entry);
    const std::string key =
        concat(fields["tf_req_id"], fields["aws.operation"], fields["rpc.method"]);
    if (is_request) {
      add_request(entry, key, message_from_fields(fields, "request"));
    } else {
      add_answer(key, message_from_fields(fields, "response"));
    }
  }

  // SDK v1 logs an answer's head and its body as two messages.
  void take_sdk_v1(const LogEntry& entry, Text heading, Text dump) {
    const std::vector<std::string> words = split(heading, ' ');
    if (words.size() == 4 && words[3] == "Details:") {
      if (words[1] == "Request") return add_request(entry, words[2], parse_http_dump(dump));
      if (const auto call = add_answer(words[2], parse_http_dump(dump))) {
        bodiless_.push_back({"", *call});
      }
    } else if (!heading.starts_with("DEBUG: ")) {
      const std::string body = concat(heading, dump);
      if (const auto call = claim(bodiless_, "", body)) calls_[*call].body = body;
    }
  }

  void add_request(const LogEntry& entry, const std::string& key, const HttpRequest& request) {
    const Route route = route_request(request);
    LoggedCall call{entry.time, route.operation, route.unknown_call, route.region};
    try {
      if (route.operation != nullptr) call.input = decode_request(route, request);
    } catch (const ApiError&) {
      call.input = object();  // the log has only the start of it
    }
    // A request whose connection broke has no answer, and must not take that of its retry.
    std::erase_if(unanswered_, [&](const Waiting& earlier) {
      const LoggedCall& other = calls_[earlier.call];
      return earlier.key == key && other.input == call.input && !call.input.empty() &&
             other.operation == call.operation;
    });
    unanswered_.push_back({key, calls_.size()});
    calls_.push_back(std::move(call));
  }

  std::optional<std::size_t> add_answer(const std::string& key, const HttpRequest& answer) {
    const std::optional<std::size_t> index = claim(unanswered_, key, answer.body);
    if (!index) return index;
    LoggedCall& call = calls_[*index];
    call.status = static_cast<int>(
        std::clamp<std::int64_t>(parse_integer(answer.target).value_or(0), 0, 599));
    call.body = answer.body;
    if (call.status >= 300) call.error = answer.header("X-Amzn-ErrorType");
    return index;
  }

  // Of those waiting under the key, the oldest that the body fits best.
  std::optional<std::size_t> claim(std::vector<Waiting>& waiting, Text key, Text body) {
    constexpr std::size_t most_in_flight = 100;
    if (waiting.size() > most_in_flight) waiting.erase(waiting.begin());
    const bool is_error = contains(body, "<Error>") || contains(body, "\"__type\"");
    const auto fit = [&](const Waiting& candidate) {
      if (candidate.key != key) return 0;
      const LoggedCall& call = calls_[candidate.call];
      int score = 1;
      if (call.status != 0 && (call.status >= 300) == is_error) score += 1000;
      if (call.operation != nullptr &&
          contains(body, concat('<', call.operation->name, "Response"))) {
        score += 100;
      }
      for (const Member& member : call.input.members()) {
        const Value& first = member.value.is_list() ? member.value.at(0) : member.value;
        if (first.is_string() && contains(body, first)) ++score;
      }
      return score;
    };
    const auto best = std::max_element(
        waiting.begin(), waiting.end(),
        [&](const Waiting& left, const Waiting& right) { return fit(left) < fit(right); });
    if (best == waiting.end() || fit(*best) == 0) return std::nullopt;
    const std::size_t call = best->call;
    waiting.erase(best);
    return call;
  }

  std::vector<LoggedCall> calls_;
  std::vector<Waiting> unanswered_;
  std::vector<Waiting> bodiless_;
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
  const bool is_xml = trim(body).starts_with('<');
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

std::vector<LoggedCall> read_logged_calls(const std::vector<LogEntry>& entries) {
  CallPairing pairing;
  for (const LogEntry& entry : entries) pairing.take(entry);
  return pairing.finish();
}

}  // namespace squall::authoring
