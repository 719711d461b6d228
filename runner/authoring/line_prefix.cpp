#include "runner/authoring/line_prefix.hpp"

#include <algorithm>
#include <cctype>

#include "base/text.hpp"

namespace squall::authoring {
namespace {

bool is_word_character(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0;
}

bool is_decimal_digit(char letter) {
  return letter >= '0' && letter <= '9';
}

// A number such as "2024-05-01T10:00:00.5Z", a name such as "web-1", or one other character.
std::string_view take_prefix_token(std::string_view& rest) {
  rest.remove_prefix(std::min(rest.find_first_not_of(" \t"), rest.size()));
  if (rest.empty()) return rest;
  const bool is_number = is_decimal_digit(rest[0]);
  const auto continues_at = [&](std::size_t at) {
    if (is_word_character(rest[at])) return true;
    const char next = at + 1 < rest.size() ? rest[at + 1] : ' ';
    return is_number ? contains(".,:/+-", rest.substr(at, 1)) && is_decimal_digit(next)
                     : contains("-_", rest.substr(at, 1)) && is_word_character(next);
  };
  std::size_t end = 1;
  while (is_word_character(rest[0]) && end < rest.size() && continues_at(end)) ++end;
  const std::string_view token = rest.substr(0, end);
  rest.remove_prefix(end);
  return token;
}

bool varies_by_line(Text token) {
  return is_decimal_digit(token[0]) ||
         one_of(lower(token),
                {"jan", "feb", "mar", "apr",    "may",    "jun",   "jul",  "aug",  "sep",
                 "oct", "nov", "dec", "mon",    "tue",    "wed",   "thu",  "fri",  "sat",
                 "sun", "am",  "pm",  "stdout", "stderr", "debug", "info", "warn", "error"});
}

}  // namespace

LinePrefix::LinePrefix(Text sample) {
  for (Text token = take_prefix_token(sample); !token.empty(); token = take_prefix_token(sample)) {
    tokens_.emplace_back(varies_by_line(token) ? Text() : token);
  }
}

std::optional<std::size_t> LinePrefix::length_in(Text line) const {
  std::string_view rest = line;
  for (const std::string& wanted : tokens_) {
    const std::string_view token = take_prefix_token(rest);
    if (token.empty() || (wanted.empty() ? !varies_by_line(token) : token != wanted)) {
      return std::nullopt;
    }
  }
  return line.size() - rest.size();
}

}  // namespace squall::authoring
