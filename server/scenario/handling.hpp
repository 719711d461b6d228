#pragma once

#include <functional>
#include <optional>

#include "base/time.hpp"
#include "protocol/api_error.hpp"

namespace squall {

// How the pipeline treats one call. An effect is nothing but a change to these fields, which is
// why every effect works on every operation.
struct Handling {
  Millis delay = 0;
  bool run_handler = true;
  bool keep_changes = true;
  bool hide_refusal = false;  // if the handler refuses, answer success all the same
  bool stale = false;
  bool deny = false;
  bool disconnect = false;
  std::optional<ApiError> error;  // the answer, whatever the handler said
  std::size_t page_size = 0;
  std::function<void(Value&)> edit_output;
};

}  // namespace squall
