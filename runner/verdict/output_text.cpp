#include "runner/verdict/output_text.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "base/text.hpp"

namespace squall::runner {

namespace {

// Of the sequence that starts with the escape character.
std::size_t escape_length(std::string_view text) {
  if (!text.starts_with("\x1B[")) return 1;
  return std::min(text.find_first_not_of("0123456789;?", 2), text.size() - 1) + 1;
}

bool is_unprintable(std::string_view character) {
  const auto first = static_cast<unsigned char>(character[0]);
  if (character.size() == 1)
    return (first < ' ' && first != '\n' && first != '\t') || first == 0x7F;
  const bool is_high_control = first == 0xC2 && static_cast<unsigned char>(character[1]) < 0xA0;
  return is_high_control || character == "\xEF\xBF\xBE" || character == "\xEF\xBF\xBF";
}

// The nearest place at or before `at` that is not inside a character.
std::size_t character_start(Text text, std::size_t at) {
  while (at > 0 && at < text.size() && (static_cast<unsigned char>(text[at]) & 0xC0) == 0x80) --at;
  return at;
}

}  // namespace

std::string printable(Text text) {
  std::string result;
  result.reserve(text.size());
  while (!text.empty()) {
    const char* const plain_end = std::find_if(
        text.begin(), text.end(), [](char letter) { return letter < ' ' || letter > '~'; });
    result.append(text.begin(), plain_end);
    text.remove_prefix(plain_end - text.begin());
    if (text.empty()) break;
    const std::size_t length = text[0] == '\x1B' ? escape_length(text) : utf8_sequence_length(text);
    if (length == 0) {
      result += "\uFFFD";
    } else if (text[0] != '\x1B' && !is_unprintable(text.substr(0, length))) {
      result += text.substr(0, length);
    }
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return result;
}

std::string unwrapped(Text text) {
  std::string plain = printable(text);
  for (const char* border : {"│", "╷", "╵"}) plain = replace_all(plain, border, " ");
  std::replace_if(
      plain.begin(), plain.end(), [](char c) { return c == '\n' || c == '\t'; }, ' ');
  const auto are_spaces = [](char left, char right) { return left == ' ' && right == ' '; };
  plain.erase(std::unique(plain.begin(), plain.end(), are_spaces), plain.end());
  return std::string(trim(plain));
}

std::string abridged(Text text, std::size_t bytes) {
  if (text.size() <= bytes) return std::string(text);
  const std::size_t head = character_start(text, bytes / 2);
  const std::size_t tail = character_start(text, text.size() - bytes / 2);
  return concat(text.substr(0, head), " [... ", tail - head, " bytes left out ...] ",
                text.substr(tail));
}

std::string relevant_part(Text output) {
  constexpr std::size_t most_lines = 30;
  constexpr std::size_t longest_line = 600;
  constexpr std::size_t window = 64 << 10;
  std::size_t error = Text::npos;
  for (const std::string_view start : {"Error: ", "panic: "}) {
    const std::size_t found = output.starts_with(start) ? 0 : output.find(concat("\n", start));
    error = std::min(error, found);
  }
  const bool has_error = error != Text::npos;
  const std::size_t begin =
      has_error ? error : character_start(output, output.size() - std::min(output.size(), window));
  const std::size_t end = character_start(output, begin + window);

  std::vector<std::string> lines;
  for (const std::string& line : split(output.substr(begin, end - begin), '\n')) {
    if (!trim(line).empty()) lines.push_back(abridged(line, longest_line));
  }
  if (lines.size() > most_lines && has_error) {
    lines.resize(most_lines);
    lines.emplace_back("[...]");
  } else if (lines.size() > most_lines) {
    lines.erase(lines.begin(), lines.end() - most_lines);
    lines.insert(lines.begin(), "[...]");
  }
  return join(lines, "\n");
}

}  // namespace squall::runner
