#include "runner/verdict/state_checks.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "runner/config/address.hpp"
#include "scenario/bindings.hpp"

namespace squall::runner {

namespace {

std::vector<std::string> keys_of(const Value& value) {
  std::vector<std::string> keys;
  for (const Member& member : value.members()) keys.push_back(member.key);
  return keys;
}

// The state lists every attribute of a resource and of its blocks, with null for those not set.
std::optional<std::string> unknown_attribute(const Value& pattern, const Value& attributes) {
  const std::vector<std::string> names = keys_of(attributes);
  for (const auto& [name, wanted] : pattern.members()) {
    if (std::ranges::count(names, name) == 0 && matches_pattern(wanted, Value())) {
      return concat("there is no attribute ", name, ".", did_you_mean(name, names));
    }
    const Value& block = attributes[name].at(0);
    for (const Value& item : wanted) {
      if (auto unknown = block.is_object() ? unknown_attribute(item, block) : std::nullopt) {
        return unknown;
      }
    }
  }
  return std::nullopt;
}

void check_absent(const std::string& address, const StepResult& result, StateFaults& faults) {
  const std::size_t before = faults.lines.size();
  for (const Member& resource : result.state.resources.members()) {
    if (address_covers(address, resource.key)) {
      faults.lines.push_back(concat("the state has ", resource.key));
    }
  }
  const std::set<std::string>& known = result.known_addresses;
  const auto is_covered = [&](const std::string& other) { return address_covers(address, other); };
  if (faults.lines.size() > before || known.empty() || std::ranges::any_of(known, is_covered)) {
    return;
  }
  faults.is_misspelt = true;
  faults.lines.push_back(concat("the configuration has no ", address, ".",
                                did_you_mean(address, {known.begin(), known.end()})));
}

}  // namespace

StateFaults check_state(const Value& wanted, const StepResult& result) {
  if (!wanted.empty() && !result.state.is_readable) return {{"the state cannot be read"}, true};
  const Value& resources = result.state.resources;
  StateFaults faults;
  for (const auto& [address, pattern] : wanted.members()) {
    const std::string place = concat("in the state of ", address, ", ");
    if (pattern.is_null()) {
      check_absent(address, result, faults);
    } else if (!resources.has(address)) {
      faults.lines.push_back(
          concat("the state has no ", address, ".", did_you_mean(address, keys_of(resources))));
    } else if (const auto unknown = unknown_attribute(pattern, resources[address])) {
      faults.lines.push_back(place + *unknown);
      faults.is_misspelt = true;
    } else if (const auto mismatch = find_mismatch(pattern, resources[address])) {
      faults.lines.push_back(place + *mismatch);
    }
  }
  return faults;
}

}  // namespace squall::runner
