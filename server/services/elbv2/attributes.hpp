#pragma once

#include "engine/record.hpp"

namespace squall::elbv2 {

// Key to value, for a load balancer, target group or listener.
Value default_attributes(Record record);

}  // namespace squall::elbv2
