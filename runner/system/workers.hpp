#pragma once

#include <cstddef>
#include <functional>

#include "base/value.hpp"

namespace squall::runner {

// Each job runs in a forked process, so that it can have a network and descendants of its own.
// The process that calls run_jobs must have no other thread.
struct Jobs {
  using Send = std::function<void(const Value& message)>;

  std::size_t count = 0;
  std::size_t at_once = 1;
  // In the job's process.
  std::function<void(std::size_t job, const Send& send)> work;
  // In this process.
  std::function<void(std::size_t job, const Value& message)> on_message;
  std::function<void(std::size_t job, int exit_code)> on_exit;
};

// When it returns or throws, no process of any job is left.
void run_jobs(const Jobs& jobs);

}  // namespace squall::runner
