#include "runner/authoring/log_lines.hpp"

#include <algorithm>

#include "base/json.hpp"
#include "base/regex.hpp"
#include "base/saved_text.hpp"
#include "base/text.hpp"
#include "runner/verdict/output_text.hpp"

namespace squall::authoring {
namespace {

// Docker, journald, CloudWatch and `go test -json` keep each line in a JSON record.
std::optional<std::string> text_in_record(Text line) {
  if (!line.starts_with('{') || contains(line.substr(0, 200), "\"@level\":")) return std::nullopt;
  const Value record = try_parse_json(line).value_or(Value());
  // An answer's body has a line to itself too, and may have a "message".
  const bool is_dated = record.has("timestamp") || record.has("@timestamp") || record.has("time") ||
                        record.has("Time") || record.has("__REALTIME_TIMESTAMP");
  if (!is_dated) return std::nullopt;
  for (const char* name : {"log", "message", "msg", "MESSAGE", "Output"}) {
    if (record[name].is_string()) return record[name].str();
  }
  return std::nullopt;
}

void erase_spans(std::string& line, Text opening, Text closing) {
  if (!contains(line, opening)) return;
  std::string kept;
  std::size_t from = 0;
  for (std::size_t at = line.find(opening); at != Text::npos; at = line.find(opening, from)) {
    const std::size_t end = line.find(closing, at + opening.size());
    if (end == Text::npos) break;
    kept.append(line, from, at - from);
    from = end + closing.size();
  }
  line = kept.append(line, from);
}

// A paste drops the escape character of a colour code, or shows something in its place.
std::string without_pasted_colours(std::string_view line) {
  std::string kept;
  for (std::size_t open = line.find('['); open != Text::npos; open = line.find('[')) {
    const std::size_t end = line.find_first_not_of("0123456789;", open + 1);
    std::string_view before = line.substr(0, open + 1);
    line.remove_prefix(before.size());
    if (end != Text::npos && end > open + 1 && line[end - open - 1] == 'm') {
      line.remove_prefix(end - open);
      before.remove_suffix(1);
      for (const Text escape : {"^[", "␛", "←", "\uFFFD", "ESC", "\\033", "\\u001b", "\\x1b"}) {
        if (before.ends_with(escape)) before.remove_suffix(escape.size());
      }
    }
    kept += before;
  }
  return kept.append(line);
}

std::string undecorated(std::string line) {
  if (contains(line, "\x1b")) {
    erase_spans(line, "\x1b[8mha:", "\x1b[0m");  // Jenkins' hidden notes
    erase_spans(line, "\x1b_", "\a");            // Buildkite's time stamps
    erase_spans(line, "\x1b]", "\a");            // a terminal's title
    erase_spans(line, "\x1b(", "B");
  }
  const auto is_plain = [](char letter) { return letter >= ' ' && letter <= '~'; };
  if (!std::all_of(line.begin(), line.end(), is_plain)) {
    line = replace_all(replace_all(runner::printable(line), "\uFEFF", ""), "\u00A0", " ");
  }
  if (contains(line, "[0m")) line = without_pasted_colours(line);
  erase_spans(line, "##[", "]");  // Azure's and GitHub's marks, such as ##[error]
  if (line.ends_with("^M")) line.resize(line.size() - 2);
  return line;
}

// GitLab breaks a line where the job's output paused, and marks the rest: "TIME 01E+rest".
std::optional<Text> rest_of_broken_line(Text line) {
  constexpr std::size_t mark = 31;
  if (line.size() <= mark || line[mark] != '+') return std::nullopt;
  if (!matches(R"([\d:.T-]+Z [\da-f]{2}[OE])", line.substr(0, mark))) return std::nullopt;
  return line.substr(mark + 1);
}

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

}  // namespace

void for_each_log_line(Text log, const std::function<void(std::size_t, Text)>& visit) {
  const std::string text = decode_saved_text(log);
  std::string_view unread = text;
  for (std::size_t lines_read = 0; !unread.empty();) {
    const std::size_t number = ++lines_read;
    std::string line(take_line(unread));
    for (; rest_of_broken_line(unread); ++lines_read) {
      line += rest_of_broken_line(take_line(unread)).value_or("");
    }
    if (const std::optional<std::string> inner = text_in_record(line)) line = *inner;
    for (std::string_view rest = line; !rest.empty();) {
      const std::string plain = undecorated(std::string(take_line(rest)));
      // A copy from a web page has the line numbers on lines of their own.
      if (plain.find_first_not_of("0123456789 \t") != Text::npos) visit(number, trim(plain));
    }
  }
}

}  // namespace squall::authoring
