#include "engine/clock.hpp"

#include <chrono>

namespace squall {

Millis Clock::now() const {
  if (mode_ == Mode::manual) return manual_start + offset_;
  const auto since_epoch = std::chrono::system_clock::now().time_since_epoch();
  return std::chrono::duration_cast<std::chrono::milliseconds>(since_epoch).count() + offset_;
}

}  // namespace squall
