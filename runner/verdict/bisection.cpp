#include "runner/verdict/bisection.hpp"

#include "base/text.hpp"

namespace squall::runner {

std::vector<VerdictChange> find_changes(const TestedRelease& from, const TestedRelease& to,
                                        std::vector<Version> between, const TestRelease& test) {
  if (from.verdict == to.verdict) return {};
  while (!between.empty()) {
    const auto middle = between.begin() + std::ssize(between) / 2;
    const std::optional<std::string> verdict = test(*middle);
    if (!verdict) {
      between.erase(middle);
      continue;
    }
    const TestedRelease tested{*middle, *verdict};
    std::vector<VerdictChange> changes =
        find_changes(from, tested, {between.begin(), middle}, test);
    for (VerdictChange& later : find_changes(tested, to, {middle + 1, between.end()}, test)) {
      changes.push_back(std::move(later));
    }
    return changes;
  }
  return {{from, to}};
}

std::string numbers_between(const Version& last, const Version& first) {
  const bool is_same_minor = last.major == first.major && last.minor == first.minor;
  if (is_same_minor) {
    if (first.patch <= last.patch + 1) return "";
    const std::string lowest = Version{last.major, last.minor, last.patch + 1}.to_text();
    const std::string highest = Version{last.major, last.minor, first.patch - 1}.to_text();
    return lowest == highest ? lowest : concat(lowest, " to ", highest);
  }
  const std::string lowest = Version{last.major, last.minor + 1}.to_text();
  if (first.patch > 0) return concat("any after ", last.to_text(), " and before ", first.to_text());
  if (last.major == first.major) {
    if (first.minor == last.minor + 1) return "";
    if (first.minor == last.minor + 2) return lowest;
    return concat(lowest, " to ", Version{first.major, first.minor - 1}.to_text());
  }
  return concat("any after ", last.to_text(), " and before ", first.to_text());
}

}  // namespace squall::runner
