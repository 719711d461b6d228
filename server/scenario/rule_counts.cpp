#include "scenario/rule_counts.hpp"

#include <algorithm>

namespace squall {

bool RuleRun::is_late(const Rule& rule, Millis now) const {
  return rule.duration && now - since.value_or(now) >= *rule.duration;
}

bool RuleRun::is_used_up(const Selector& selector) const {
  return selector.times && matches - selector.skip >= *selector.times;
}

bool RuleCounts::knows(const Value& value) const {
  const std::uint64_t key = stable_hash(value);
  return by_value_.contains(key) || std::ranges::binary_search(spent_, key);
}

RuleRun* RuleCounts::run_for(const Rule& rule, const Value& value, Millis now) {
  constexpr std::size_t batch = 1000;
  if (by_value_.size() >= shelve_at_ + batch) shelve_spent(rule, now);
  const std::uint64_t key = stable_hash(value);
  if (std::ranges::binary_search(spent_, key)) return nullptr;
  return &by_value_.try_emplace(key, whole).first->second;
}

void RuleCounts::shelve_spent(const Rule& rule, Millis now) {
  const auto earlier = static_cast<std::ptrdiff_t>(spent_.size());
  for (auto entry = by_value_.begin(); entry != by_value_.end();) {
    const bool is_spent = entry->second.is_used_up(rule) || entry->second.is_late(rule, now);
    if (is_spent) spent_.push_back(entry->first);
    entry = is_spent ? by_value_.erase(entry) : std::next(entry);
  }
  std::inplace_merge(spent_.begin(), spent_.begin() + earlier, spent_.end());
  shelve_at_ = 2 * by_value_.size() + spent_.size() / 64;
}

}  // namespace squall
