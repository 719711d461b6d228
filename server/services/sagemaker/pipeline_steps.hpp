#pragma once

#include "engine/call.hpp"

namespace squall::sagemaker {

// Gives a token to each callback step of the execution that has not succeeded.
void open_callbacks(Call& call, Record& execution);
bool awaits_callback(const Record& execution);

}  // namespace squall::sagemaker
