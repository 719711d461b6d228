#pragma once

#include <string>
#include <vector>

#include "base/value.hpp"

namespace squall::runner {

// How the reports for people put the records of the JSON report.

// "fixed", or "lost-reason, stuck".
std::string verdict_text(const Value& verdict);
// "3.1s", "2m04s", "2h00m".
std::string seconds_text(double seconds);
// "provider 4.11.0, Terraform 1.15.5", or "" if the run used neither.
std::string versions_text(const Value& run);
// "iam-silent-attach: provider 3.42.0, Terraform 1.15.5".
std::string run_title(const Value& run);
// "exit 1", "hangs", an error code, or "".
std::string ending_text(const Value& step);
// "1 run", "2 runs".
std::string counted(std::size_t count, Text noun);

// Each line after `indent`, and with a line end.
std::string indented(Text text, Text indent);
// The first row is the heading.
std::string table_text(const std::vector<std::vector<std::string>>& rows);

}  // namespace squall::runner
