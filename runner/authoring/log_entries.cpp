#include "runner/authoring/log_entries.hpp"

#include <algorithm>

#include "base/json.hpp"
#include "base/saved_text.hpp"
#include "base/text.hpp"

namespace squall::authoring {
namespace {

// Where "[DEBUG]" or the like ends, if a time stamp at most stands before it.
std::size_t end_of_log_level(Text line) {
  constexpr std::size_t longest_stamp = 80;
  const std::size_t open = line.substr(0, longest_stamp).find('[');
  const std::size_t close = line.find(']', open);
  if (close == Text::npos || line.find_first_not_of("0123456789-+/:.TZ ") != open) return 0;
  const Text level = line.substr(open + 1, close - open - 1);
  return one_of(level, {"TRACE", "DEBUG", "INFO", "WARN", "ERROR"}) ? close + 1 : 0;
}

// "2023-09-08T10:00:00.000Z [DEBUG] provider.terraform-provider-aws_v5.16.0_x5: text"
LogEntry start_log_entry(Text line, std::size_t level_end) {
  const Text stamp = trim(line.substr(0, line.find('[')));
  // A CI job puts a time stamp of its own in front.
  LogEntry entry{.time = parse_instant(after_last(stamp, ' ')).value_or(0)};
  std::string_view rest =
      line.substr(std::min(line.find_first_not_of(' ', level_end), line.size()));
  const std::size_t colon = rest.find(':');
  if (colon != Text::npos && (rest.starts_with("provider.") || rest.starts_with("plugin."))) {
    entry.source = rest.substr(0, colon);
    rest.remove_prefix(std::min(colon + 2, rest.size()));
  }
  entry.text = rest;
  return entry;
}

std::optional<LogEntry> json_log_entry(Text line) {
  if (!line.starts_with("{\"@")) return std::nullopt;
  const Value fields = try_parse_json(line).value_or(Value());
  if (!fields.has("@message")) return std::nullopt;
  return LogEntry{parse_instant(fields["@timestamp"]).value_or(0), fields["@module"].str(),
                  fields["@message"].str(), fields};
}

// A value of several lines follows its key, each line behind a bar.
std::string take_barred_lines(std::string_view& rest) {
  constexpr std::string_view bar = "\n  |";
  std::vector<std::string> lines;
  while (rest.starts_with(bar)) {
    const std::string_view line = rest.substr(0, rest.find('\n', 1));
    lines.emplace_back(line.substr(std::min(bar.size() + 1, line.size())));
    rest.remove_prefix(line.size());
  }
  return join(lines, "\n");
}

std::string take_field_value(std::string_view& rest) {
  if (rest.starts_with('\n')) return take_barred_lines(rest);
  const bool quoted = rest.starts_with('"');
  std::size_t end = quoted ? rest.find('"', 1) : rest.find_first_of(" \n");
  while (quoted && end != Text::npos && rest[end - 1] == '\\') end = rest.find('"', end + 1);
  const std::string_view value = rest.substr(0, end);
  rest.remove_prefix(std::min(value.size() + (quoted ? 1 : 0), rest.size()));
  return quoted ? replace_all(value.substr(1), "\\\"", "\"") : std::string(value);
}

}  // namespace

std::vector<LogEntry> read_log_entries(Text log) {
  std::vector<LogEntry> entries(1);
  std::size_t last_dump = 0;
  for (std::string& line : split(decode_saved_text(log), '\n')) {
    line.erase(line.find_last_not_of(" \t") + 1);  // a copy from a terminal pads its lines
    if (std::optional<LogEntry> entry = json_log_entry(line)) {
      entries.push_back(std::move(*entry));
      continue;
    }
    const std::size_t level_end = end_of_log_level(line);
    if (level_end == 0) {
      entries.back().text.append("\n").append(line);
      continue;
    }
    LogEntry entry = start_log_entry(line, level_end);
    // Terraform 0.12 starts an entry for each line of a provider's message.
    if (last_dump != 0 && entry.source.starts_with("plugin.") &&
        end_of_log_level(entry.text) == 0) {
      entries[last_dump].text.append("\n").append(entry.text);
      continue;
    }
    if (!entry.source.empty()) last_dump = contains(entry.text, "[aws-sdk-go") ? entries.size() : 0;
    entries.push_back(std::move(entry));
  }
  return entries;
}

Value fields_of(const LogEntry& entry) {
  if (!entry.fields.is_null()) return entry.fields;
  Value fields = object();
  std::string_view rest = entry.text;
  for (std::size_t equals = rest.find('='); equals != Text::npos; equals = rest.find('=')) {
    const std::string_view before = rest.substr(0, equals);
    const std::string_view key = before.substr(before.find_last_of(" \n") + 1);
    rest.remove_prefix(equals + 1);
    fields.append(std::string(key), take_field_value(rest));
  }
  return fields;
}

}  // namespace squall::authoring
