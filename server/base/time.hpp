#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "base/value.hpp"

namespace squall {

// A duration, or an instant since the Unix epoch, in milliseconds.
using Millis = std::int64_t;

constexpr Millis one_second = 1000;
constexpr Millis one_minute = 60 * one_second;
constexpr Millis one_hour = 60 * one_minute;
constexpr Millis one_day = 24 * one_hour;

// "500ms", "30s", "1.5m", "2h", "1h30m", "7d".
std::optional<Millis> parse_duration(Text text);
std::string format_duration(Millis duration);

// An instant as a Value holds it: seconds since the epoch.
Value to_timestamp(Millis instant);
Millis from_timestamp(const Value& seconds);

// "2024-01-02T03:04:05Z", with milliseconds if there are any.
std::string format_iso8601(Millis instant);
// "Tue, 02 Jan 2024 03:04:05 GMT".
std::string format_http_date(Millis instant);
// ISO 8601 (basic or extended, with an optional time and zone), an HTTP date, or epoch seconds.
std::optional<Millis> parse_instant(Text text);

}  // namespace squall
