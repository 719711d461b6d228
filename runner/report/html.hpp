#pragma once

#include <string>

#include "base/value.hpp"

namespace squall::runner {

// The JSON report as one page, which loads nothing and runs no script.
std::string html_report(const Value& report);

}  // namespace squall::runner
