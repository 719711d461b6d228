#include "secrets/unescaped.hpp"

#include <charconv>
#include <optional>

#include "base/json.hpp"

namespace squall {
namespace {

constexpr std::size_t longest_escape = 12;         // a surrogate pair
constexpr std::string_view box_margin = "\u2502";  // of Terraform's errors

bool may_start_escape(char letter) {
  return letter == '%' || letter == '\\' || letter == '&' || letter == box_margin.front();
}

bool is_layout(char letter) {
  return static_cast<unsigned char>(letter) <= ' ' || letter == '+' || letter == '|' ||
         letter == '\\';
}

std::optional<std::string> byte_numbered(std::string_view digits, int base) {
  unsigned char byte = 0;
  const char* end = digits.data() + digits.size();
  const std::from_chars_result read = std::from_chars(digits.data(), end, byte, base);
  if (read.ec != std::errc() || read.ptr != end) return std::nullopt;
  return std::string(1, static_cast<char>(byte));
}

std::optional<std::string> entity_named(std::string_view name) {
  if (name.starts_with("#x")) return byte_numbered(name.substr(2), 16);
  if (name.starts_with('#')) return byte_numbered(name.substr(1), 10);
  for (const std::string_view entity : {"&amp", "<lt", ">gt", "\"quot", "'apos"}) {
    if (entity.substr(1) == name) return std::string(1, entity.front());
  }
  return std::nullopt;
}

// Nothing unless the whole text is one escape.
std::optional<std::string> meaning_of(std::string_view escape) {
  if (escape == box_margin) return " ";
  if (escape.front() == '%' && escape.size() == 3) return byte_numbered(escape.substr(1), 16);
  if (escape.front() == '&' && escape.back() == ';') {
    return entity_named(escape.substr(1, escape.size() - 2));
  }
  if (escape.front() != '\\') return std::nullopt;
  if (escape.size() == 2 && std::string_view("nrt").find(escape[1]) != std::string_view::npos) {
    return " ";
  }
  if (escape == "\\\\") return "\\";
  if (escape[1] != 'u') return std::nullopt;
  const bool is_surrogate = escape.size() > 3 && (escape[2] | 0x20) == 'd' && escape[3] >= '8';
  if (escape.size() != (is_surrogate ? longest_escape : longest_escape / 2)) return std::nullopt;
  const std::optional<Value> text = try_parse_json('"' + std::string(escape) + '"');
  return text ? std::optional(text->str()) : std::nullopt;
}

}  // namespace

std::string Unescaped::of(std::string_view text) {
  std::string result;
  Unescaped reader(text);
  for (Byte byte{}; reader.next(byte);) result += byte.value;
  return result;
}

bool Unescaped::next(Byte& byte) {
  do {
    if (ahead_.empty() && position_ < text_.size() && !may_start_escape(text_[position_])) {
      byte = {text_[position_], position_, position_ + 1};
      ++position_;
      continue;
    }
    read_ahead();
    if (ahead_.empty()) return false;
    byte = ahead_.front();
    ahead_.pop_front();
    values_.erase(0, 1);
  } while (is_layout(byte.value));
  return true;
}

// Until the first byte ahead can no longer turn out to be part of an escape.
void Unescaped::read_ahead() {
  while (position_ < text_.size() &&
         (ahead_.empty() || (may_start_escape(values_[0]) && ahead_.size() < 2 * longest_escape))) {
    values_ += text_[position_];
    ahead_.push_back({text_[position_], position_, position_ + 1});
    ++position_;
    while (undo_last_escape()) {
    }
  }
}

bool Unescaped::undo_last_escape() {
  for (std::size_t length = 2; length <= std::min(longest_escape, values_.size()); ++length) {
    const std::size_t start = values_.size() - length;
    if (!may_start_escape(values_[start])) continue;
    const std::optional<std::string> meaning = meaning_of(std::string_view(values_).substr(start));
    if (!meaning) continue;
    const std::size_t from = ahead_[start].from;
    const std::size_t to = ahead_.back().to;
    ahead_.resize(start);
    values_.replace(start, length, *meaning);
    for (const char value : *meaning) ahead_.push_back({value, from, to});
    return true;
  }
  return false;
}

}  // namespace squall
