#pragma once

#include <atomic>
#include <cstdint>

#include "base/time.hpp"

namespace squall {

// The server's only source of time. Safe to use from any thread.
class Clock {
 public:
  enum class Mode : std::uint8_t { real, manual };

  static constexpr Millis manual_start = 1'735'689'600'000;  // 2025-01-01T00:00:00Z

  explicit Clock(Mode mode = Mode::real) : mode_(mode) {}

  Mode mode() const { return mode_; }
  Millis now() const;
  void advance(Millis duration) { offset_ += duration; }
  // The sum of all advances.
  Millis offset() const { return offset_; }

 private:
  Mode mode_;
  std::atomic<Millis> offset_ = 0;
};

}  // namespace squall
