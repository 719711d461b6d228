#include "runner/tools/constraint.hpp"

#include <algorithm>
#include <set>

#include "base/text.hpp"

namespace squall::runner {

namespace {

struct Condition {
  std::string comparison;
  std::optional<Version> version;
  bool gives_patch = false;
};

Condition read_condition(Text text) {
  text = trim(text);
  const std::size_t start = std::min(text.find_first_not_of("<>=!~"), text.size());
  std::string number(trim(text.substr(start)));
  const auto dots = std::ranges::count(number, '.');
  for (auto given = dots; given < 2; ++given) number += ".0";
  return {std::string(text.substr(0, start)), Version::parse(number), dots >= 2};
}

bool holds(const Condition& condition, const Version& release) {
  if (!condition.version) return false;
  const Version& named = *condition.version;
  const std::string& comparison = condition.comparison;
  if (comparison == "~>") {
    return release >= named && release.major == named.major &&
           (!condition.gives_patch || release.minor == named.minor);
  }
  if (release == named) return one_of(comparison, {"", "=", "<=", ">="});
  return release < named ? one_of(comparison, {"!=", "<", "<="})
                         : one_of(comparison, {"!=", ">", ">="});
}

}  // namespace

bool constraint_allows(Text constraint, const Version& release) {
  return std::ranges::all_of(split(constraint, ','), [&](const std::string& condition) {
    return holds(read_condition(condition), release);
  });
}

std::optional<Version> oldest_allowed_by(Text constraint) {
  std::set<Version> candidates = {Version{}};
  for (const std::string& text : split(constraint, ',')) {
    const std::optional<Version> named = read_condition(text).version;
    if (named) candidates.insert({*named, {named->major, named->minor, named->patch + 1}});
  }
  for (const Version& release : candidates) {
    if (constraint_allows(constraint, release)) return release;
  }
  return std::nullopt;
}

}  // namespace squall::runner
