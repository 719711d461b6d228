#include "runner/report/words.hpp"

#include <algorithm>
#include <cmath>

#include "base/encoding.hpp"
#include "base/text.hpp"

namespace squall::runner {

std::string verdict_text(const Value& verdict) {
  return verdict.is_list() ? join(verdict, ", ") : verdict.str();
}

std::string seconds_text(double seconds) {
  const auto two_digits = [](long number) { return concat(number < 10 ? "0" : "", number); };
  if (const long tenths = std::lround(seconds * 10); tenths < 600) {
    return concat(tenths / 10, ".", tenths % 10, "s");
  }
  const long whole = std::lround(seconds);
  if (whole < 3600) return concat(whole / 60, "m", two_digits(whole % 60), "s");
  return concat(whole / 3600, "h", two_digits(whole / 60 % 60), "m");
}

std::string versions_text(const Value& run) {
  std::vector<std::string> parts;
  const std::string& core = run["terraform"].str();
  if (!run["provider"].empty()) parts.push_back(concat("provider ", run["provider"]));
  if (core.starts_with("tofu-")) {
    parts.push_back(replace_all(core, "tofu-", "OpenTofu "));
  } else if (!core.empty()) {
    parts.push_back(concat("Terraform ", core));
  }
  return join(parts, ", ");
}

std::string run_title(const Value& run) {
  const std::string versions = versions_text(run);
  return concat(run["name"], versions.empty() ? "" : ": ", versions);
}

std::string ending_text(const Value& step) {
  if (step["hung"].is_true()) return "hangs";
  return step.has("exit") ? concat("exit ", step["exit"]) : step["error"]["code"].str();
}

std::string counted(std::size_t count, Text noun) {
  return concat(count, " ", noun, count == 1 ? "" : "s");
}

std::string indented(Text text, Text indent) {
  std::string result;
  for (const std::string& line : split(text, '\n')) {
    result += line.empty() ? "\n" : concat(indent, line, "\n");
  }
  return result;
}

std::string table_text(const std::vector<std::vector<std::string>>& rows) {
  std::vector<std::size_t> widths(rows.at(0).size());
  for (const auto& row : rows) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      widths.at(column) = std::max(widths.at(column), count_characters(row[column]));
    }
  }
  std::string text;
  for (const auto& row : rows) {
    std::string line;
    for (std::size_t column = 0; column < row.size(); ++column) {
      line += row[column] + std::string(widths[column] - count_characters(row[column]) + 2, ' ');
    }
    text += concat(line.substr(0, line.find_last_not_of(' ') + 1), "\n");
  }
  return text;
}

}  // namespace squall::runner
