#pragma once

#include <string>

#include "base/value.hpp"

namespace squall::runner {

// The JSON report as JUnit XML, with one test case for each run.
std::string junit_report(const Value& report);

}  // namespace squall::runner
