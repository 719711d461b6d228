#include "base/time.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <chrono>
#include <cmath>

#include "base/text.hpp"

namespace squall {
namespace {

constexpr Millis last_instant = 253'402'300'799'999;  // the end of 9999
constexpr Millis first_instant = -62'135'596'800'000;
constexpr std::string_view month_names = "JanFebMarAprMayJunJulAugSepOctNovDec";

struct DurationUnit {
  std::string_view name;
  Millis length;
};

constexpr std::array<DurationUnit, 5> duration_units{
    {{"d", one_day}, {"h", one_hour}, {"m", one_minute}, {"s", one_second}, {"ms", 1}}};

struct CivilTime {
  explicit CivilTime(Millis instant) {
    using namespace std::chrono;
    const sys_time<milliseconds> point{
        milliseconds(std::clamp(instant, first_instant, last_instant))};
    const auto midnight = floor<days>(point);
    date = midnight;
    day_of_week = weekday(midnight).c_encoding();
    since_midnight = (point - midnight).count();
  }

  std::chrono::year_month_day date{};
  std::size_t day_of_week = 0;
  Millis since_midnight = 0;
};

void append_digits(std::string& out, std::int64_t number, int width) {
  out.append(static_cast<std::size_t>(width), '0');
  for (auto digit = out.rbegin(); width > 0; --width, ++digit, number /= 10) {
    *digit = static_cast<char>('0' + number % 10);
  }
}

void append_time_of_day(std::string& out, Millis since_midnight) {
  append_digits(out, since_midnight / one_hour, 2);
  append_digits(out += ':', since_midnight / one_minute % 60, 2);
  append_digits(out += ':', since_midnight / one_second % 60, 2);
}

// Reads a date from left to right, and remembers whether any part was missing.
class DateReader {
 public:
  explicit DateReader(std::string_view text) : rest_(text) {}

  bool skip(std::string_view any_of) {
    if (rest_.empty() || any_of.find(rest_.front()) == std::string_view::npos) return false;
    rest_.remove_prefix(1);
    return true;
  }

  bool at_digit() const { return !rest_.empty() && rest_.front() >= '0' && rest_.front() <= '9'; }

  int digits(int count, int largest) {
    int number = 0;
    for (; count > 0 && at_digit(); --count, rest_.remove_prefix(1)) {
      number = number * 10 + (rest_.front() - '0');
    }
    failed_ = failed_ || count > 0 || number > largest;
    return number;
  }

  Millis date() {
    const int year = digits(4, 9999);
    skip("-");
    const auto month = static_cast<unsigned>(digits(2, 12));
    skip("-");
    const auto day = static_cast<unsigned>(digits(2, 31));
    const std::chrono::year_month_day civil{std::chrono::year(year), std::chrono::month(month),
                                            std::chrono::day(day)};
    failed_ = failed_ || !civil.ok();
    return failed_ ? 0 : std::chrono::sys_days(civil).time_since_epoch().count() * one_day;
  }

  Millis time_of_day() {
    Millis total = digits(2, 23) * one_hour;
    skip(":");
    if (at_digit()) total += digits(2, 59) * one_minute;
    skip(":");
    if (at_digit()) total += digits(2, 60) * one_second;
    if (skip(".")) {
      for (Millis weight = 100; at_digit(); weight /= 10) total += digits(1, 9) * weight;
    }
    return total;
  }

  bool is_complete() const { return !failed_ && rest_.empty(); }

 private:
  std::string_view rest_;
  bool failed_ = false;
};

std::optional<Millis> parse_iso8601(std::string_view text) {
  DateReader reader(text);
  Millis instant = reader.date();
  if (reader.skip("Tt ")) instant += reader.time_of_day();
  if (reader.skip("+")) {
    instant -= reader.time_of_day();
  } else if (reader.skip("-")) {
    instant += reader.time_of_day();
  } else {
    reader.skip("Zz");
  }
  return reader.is_complete() ? std::optional(instant) : std::nullopt;
}

std::optional<Millis> parse_http_date(std::string_view text) {
  const std::vector<std::string> parts = split(text, ' ');
  if (parts.size() != 6 || parts[2].size() != 3 || parts[5] != "GMT") return std::nullopt;
  const std::size_t month = month_names.find(parts[2]);
  if (month == std::string_view::npos || month % 3 != 0) return std::nullopt;
  std::string iso = parts[3];
  append_digits(iso, static_cast<std::int64_t>(month / 3 + 1), 2);
  return parse_iso8601(concat(iso, parts[1].size() == 1 ? "0" : "", parts[1], "T", parts[4]));
}

}  // namespace

std::optional<Millis> parse_duration(Text text) {
  constexpr double longest = 1000.0 * 365 * one_day;
  std::string_view rest = trim(text);
  if (rest.empty()) return std::nullopt;
  double total = 0;
  while (!rest.empty()) {
    if (rest.front() < '0' || rest.front() > '9') return std::nullopt;
    double amount = 0;
    const auto [stop, error] =
        std::from_chars(rest.data(), rest.data() + rest.size(), amount, std::chars_format::fixed);
    rest.remove_prefix(static_cast<std::size_t>(stop - rest.data()));
    const std::string_view name = rest.substr(0, rest.find_first_of("0123456789"));
    const auto* unit = std::find_if(duration_units.begin(), duration_units.end(),
                                    [name](const DurationUnit& each) { return each.name == name; });
    if (error != std::errc() || unit == duration_units.end()) return std::nullopt;
    total += amount * static_cast<double>(unit->length);
    rest.remove_prefix(name.size());
  }
  return total <= longest ? std::optional<Millis>(std::llround(total)) : std::nullopt;
}

std::string format_duration(Millis duration) {
  std::string text;
  for (const auto& [name, length] : duration_units) {
    if (duration >= length) text += concat(duration / length, name);
    duration %= length;
  }
  return text.empty() ? "0s" : text;
}

Value to_timestamp(Millis instant) {
  if (instant % one_second == 0) return instant / one_second;
  return static_cast<double>(instant) / one_second;
}

Millis from_timestamp(const Value& seconds) {
  const Value millis = std::round(seconds.number() * one_second);
  return std::clamp<Millis>(millis.integer(), first_instant, last_instant);
}

std::string format_iso8601(Millis instant) {
  const CivilTime civil(instant);
  std::string out;
  out.reserve(24);
  append_digits(out, static_cast<int>(civil.date.year()), 4);
  append_digits(out += '-', static_cast<unsigned>(civil.date.month()), 2);
  append_digits(out += '-', static_cast<unsigned>(civil.date.day()), 2);
  append_time_of_day(out += 'T', civil.since_midnight);
  if (const Millis part = civil.since_midnight % one_second; part != 0) {
    append_digits(out += '.', part, 3);
  }
  out += 'Z';
  return out;
}

std::string format_http_date(Millis instant) {
  constexpr std::string_view day_names = "SunMonTueWedThuFriSat";
  const CivilTime civil(instant);
  const std::size_t month = static_cast<unsigned>(civil.date.month()) - 1;
  std::string out(day_names.substr(civil.day_of_week * 3, 3));
  append_digits(out += ", ", static_cast<unsigned>(civil.date.day()), 2);
  out.append(" ").append(month_names.substr(month * 3, 3));
  append_digits(out += ' ', static_cast<int>(civil.date.year()), 4);
  append_time_of_day(out += ' ', civil.since_midnight);
  return out + " GMT";
}

std::optional<Millis> parse_instant(Text text) {
  const std::string_view trimmed = trim(text);
  if (const auto instant = parse_iso8601(trimmed)) return instant;
  if (const auto instant = parse_http_date(trimmed)) return instant;
  double seconds = 0;
  const char* end = trimmed.data() + trimmed.size();
  const auto [stop, error] = std::from_chars(trimmed.data(), end, seconds);
  if (error != std::errc() || stop != end || !std::isfinite(seconds)) return std::nullopt;
  return from_timestamp(seconds);
}

}  // namespace squall
