#pragma once

#include "base/value.hpp"

namespace squall::sagemaker {

// Adds what models/sagemaker/defaults.yaml gives for the family, wherever the data lacks it.
void fill_defaults(Text noun, Value& data);

}  // namespace squall::sagemaker
