#include "runner/authoring/log_entries.hpp"

#include <algorithm>
#include <list>

#include "base/json.hpp"
#include "base/regex.hpp"
#include "base/text.hpp"
#include "runner/authoring/line_prefix.hpp"
#include "runner/authoring/log_lines.hpp"

namespace squall::authoring {
namespace {

constexpr std::size_t longest_prefix = 512;

// Where in a line Terraform's time stamp and "[DEBUG]" or the like are.
struct EntryHead {
  std::size_t begin = 0;
  std::size_t level = 0;
  std::size_t end = 0;
};

// Of the time stamp that ends the text, in a form that Terraform writes; 0 if there is none.
std::size_t stamp_length(Text text) {
  const auto fits = [](char form, char letter) {
    if (form == '+') return letter == '+' || letter == '-';
    return form == '0' ? letter >= '0' && letter <= '9' : form == letter;
  };
  for (const Text form :
       {"0000-00-00T00:00:00.000Z ", "0000-00-00T00:00:00.000+0000 ", "0000/00/00 00:00:00 "}) {
    if (text.size() >= form.size() &&
        std::equal(form.begin(), form.end(), text.end() - form.size(), fits)) {
      return form.size();
    }
  }
  return 0;
}

bool names_a_provider(Text message) {
  return message.starts_with("provider.") || message.starts_with("plugin.");
}

std::optional<EntryHead> find_entry_head(Text line) {
  constexpr std::size_t widest_gap = 40;
  std::optional<EntryHead> head;
  const Text start = line.substr(0, longest_prefix);
  for (std::size_t open = start.find('['); open != Text::npos; open = start.find('[', open + 1)) {
    const Text tag = line.substr(open, line.substr(open, 7).find(']') + 1);
    if (!one_of(tag, {"[TRACE]", "[DEBUG]", "[INFO]", "[WARN]", "[ERROR]"})) continue;
    const std::size_t stamp = stamp_length(line.substr(0, open));
    // A wrapper, such as Maven, has a log level of its own before Terraform's.
    if (head && open - stamp > head->end + widest_gap) break;
    const Text message = trim(line.substr(open + tag.size()));
    const bool is_terraforms = names_a_provider(message) || message.starts_with("[aws-sdk-go") ||
                               message.starts_with("vertex \"") || message.starts_with("CLI ");
    if (stamp > 0 || open == 0 || is_terraforms) head = {open - stamp, open, open + tag.size()};
    if (is_terraforms) break;
  }
  return head;
}

// "2023-09-08T10:00:00.000Z [DEBUG] provider.terraform-provider-aws_v5.16.0_x5: text"
LogEntry start_log_entry(std::size_t number, Text line, const EntryHead& head) {
  const Text stamp = trim(line.substr(head.begin, head.level - head.begin));
  LogEntry entry{number,
                 parse_instant(replace_all(replace_all(stamp, "/", "-"), " ", "T")).value_or(0)};
  Text message = trim(line.substr(head.end));
  const Text word = message.substr(0, message.find(' '));
  // Under `go test` a provider logs as "aws" or "aws.aws-base".
  if (word.ends_with(':') && (names_a_provider(word) || word == "aws:" ||
                              word.starts_with("aws.") || word.starts_with("backend"))) {
    entry.source = word.substr(0, word.size() - 1);
    message = trim(message.substr(word.size()));
  }
  entry.text = message;
  return entry;
}

std::optional<LogEntry> json_log_entry(std::size_t number, Text json) {
  const Value fields = try_parse_json(json.substr(0, json.rfind('}') + 1)).value_or(Value());
  if (!fields.has("@message")) return std::nullopt;
  LogEntry entry{number, parse_instant(fields["@timestamp"]).value_or(0), fields["@module"].str()};
  for (const std::string& line : split(fields["@message"].str(), '\n')) {
    if (!trim(line).empty()) entry.text.append(entry.text.empty() ? "" : "\n").append(trim(line));
  }
  entry.fields = fields;
  return entry;
}

// The line from "Error: " on, if a box's edge at most stands before that.
std::optional<Text> printed_error(Text line) {
  const std::size_t at = line.substr(0, longest_prefix).find("Error: ");
  if (at == Text::npos) return std::nullopt;
  const Text before = line.substr(0, at);
  if (!before.ends_with("│ ") && !matches(R"(\W*)", before)) return std::nullopt;
  return line.substr(at);
}

// A CI job merges Terraform's two outputs, so these can come in the middle of an entry.
bool is_progress_line(Text line) {
  return (contains(line, "...") || contains(line, " complete after ") ||
          contains(line, "-exec): ")) &&
         matches(R"([\w-]+\.[^=<]*?(: ([\w ]+\.\.\.|\w+ complete after)|-exec\): ).*)", line);
}

// Joins each entry's lines. The first one shows what prefix the others have.
class EntryAssembly {
 public:
  void take(std::size_t number, Text line) {
    const auto writer = std::find_if(writers_.begin(), writers_.end(), [&](const Writer& known) {
      return known.prefix.length_in(line).has_value();
    });
    const bool is_known = writer != writers_.end();
    const std::size_t prefix = is_known ? writer->prefix.length_in(line).value_or(0) : 0;
    const Text rest = trim(line.substr(prefix));
    if (is_known && rest.starts_with('|') && writer->in_value) return extend(*writer, rest);
    if (start_entry(number, line, prefix) || rest.empty() || is_progress_line(rest)) return;
    if (const std::optional<Text> error = printed_error(rest)) {
      entries_.push_back({.line = number, .text = std::string(*error), .is_loose = true});
      if (is_known) writer->entry = entries_.size() - 1;
    } else if (count_call_headings(rest) > 0) {
      entries_.push_back({.line = number, .text = std::string(rest), .is_loose = true});
    } else if (is_known) {
      writer->prefixes_every_line = true;
      extend(*writer, rest);
    } else if (!writers_.empty() && !writers_.front().prefixes_every_line) {
      extend(writers_.front(), line);
    }
  }

  std::vector<LogEntry> finish() { return std::move(entries_); }

 private:
  // One of the programs whose output the file holds.
  struct Writer {
    LinePrefix prefix;
    std::size_t entry = 0;
    bool prefixes_every_line = false;  // then a line without the prefix is another program's
    bool in_value = false;             // of several lines, each behind a bar
    bool heads_every_line = false;
    std::optional<std::size_t> dump;  // the provider's latest entry, if that is the SDK's
  };

  void extend(Writer& writer, Text line) {
    entries_[writer.entry].text.append("\n").append(line);
    writer.in_value = line.starts_with('|') || line.ends_with('=');
  }

  bool start_entry(std::size_t number, Text line, std::size_t known_prefix) {
    const std::size_t json = line.substr(0, longest_prefix).find("{\"@");
    const std::optional<EntryHead> head = find_entry_head(line.substr(0, json));
    const bool has_head = head && head->end > known_prefix;
    if (json != Text::npos && !(has_head && contains(line.substr(0, json), "provider."))) {
      if (std::optional<LogEntry> entry = json_log_entry(number, line.substr(json))) {
        add(std::move(*entry), line.substr(0, json));
        return true;
      }
      if (!has_head || count_call_headings(line) > 0) return false;
    }
    if (has_head) add(start_log_entry(number, line, *head), line.substr(0, head->begin));
    return has_head;
  }

  void add(LogEntry entry, Text prefix) {
    Writer& writer = writer_with(prefix);
    if (writer.dump && continues_dump(writer, entry)) {
      if (!entry.text.empty()) entries_[*writer.dump].text.append("\n").append(entry.text);
      return;
    }
    writer.entry = entries_.size();
    writer.in_value = entry.text.ends_with('=');
    if (!entry.source.empty()) {
      writer.dump.reset();
      if (contains(entry.text, "[aws-sdk-go")) writer.dump = entries_.size();
    }
    entries_.push_back(std::move(entry));
  }

  // With the oldest providers, Terraform starts an entry for each line of a message.
  static bool continues_dump(Writer& writer, const LogEntry& entry) {
    if (!names_a_provider(entry.source)) return false;
    if (entry.text.starts_with("---[ ")) writer.heads_every_line = true;
    return writer.heads_every_line && !find_entry_head(entry.text) &&
           count_call_headings(entry.text) == 0;
  }

  Writer& writer_with(Text sample) {
    constexpr std::size_t most_writers = 32;
    LinePrefix prefix(sample);
    const auto known = std::find_if(writers_.begin(), writers_.end(),
                                    [&](const Writer& writer) { return writer.prefix == prefix; });
    if (known != writers_.end()) {
      writers_.splice(writers_.begin(), writers_, known);
      return writers_.front();
    }
    // It may be a known prefix and then a prompt that had no line end.
    for (Writer& writer : writers_) {
      if (writer.prefix.length_in(sample)) writer.entry = entries_.size();
    }
    if (writers_.size() == most_writers) writers_.pop_back();
    return writers_.emplace_front(Writer{std::move(prefix)});
  }

  std::vector<LogEntry> entries_;
  std::list<Writer> writers_;  // the latest to start an entry first
};

}  // namespace

std::vector<LogEntry> read_log_entries(Text log) {
  EntryAssembly assembly;
  for_each_log_line(log, [&](std::size_t number, Text line) { assembly.take(number, line); });
  return assembly.finish();
}

std::size_t count_call_headings(Text text) {
  std::size_t count = 0;
  for (const Text words : {"HTTP Request Sent:", "HTTP Request Sent\"", "HTTP Response Received:",
                           "HTTP Response Received\"", "[aws-sdk-go] DEBUG: Request ",
                           "[aws-sdk-go] DEBUG: Response ", "[aws-sdk-go-v2] Response"}) {
    for (std::size_t at = text.find(words); at != Text::npos; at = text.find(words, at + 1))
      ++count;
  }
  return count;
}

}  // namespace squall::authoring
