#pragma once

#include <cstdint>

#include "engine/call.hpp"

namespace squall::wafv2 {

constexpr std::int64_t max_capacity = 5000;

// What a list of rules adds up to.
struct RuleSummary {
  std::int64_t capacity = 0;
  Records references;  // sets and rule groups
  Value consumed_labels;
  std::size_t rate_rules = 0;
  bool uses_tokens = false;  // a managed group that integrates with client applications
};

enum class Holder : std::uint8_t { web_acl, rule_group };

// Checks the request's Rules, and all that they refer to.
RuleSummary summarise_rules(const Call& call, Holder holder);

// Checks the request, links the record to what its rules refer to, and sums them up.
RuleSummary adopt_rules(const Call& call, Record& record, Holder holder);

}  // namespace squall::wafv2
