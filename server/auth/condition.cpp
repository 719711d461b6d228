#include "auth/condition.hpp"

#include <algorithm>
#include <charconv>

#include "base/arn.hpp"
#include "base/ip_network.hpp"
#include "base/text.hpp"
#include "base/time.hpp"

namespace squall {
namespace {

// ForAllValues:StringNotLikeIfExists has the test StringLike.
struct ConditionOperator {
  std::string test;
  bool for_all = false;
  bool for_any = false;
  bool negated = false;
  bool if_exists = false;
};

ConditionOperator parse_operator(Text name) {
  const std::string plain = after_last(name, ':');
  return {.test = replace_all(replace_all(plain, "IfExists", ""), "Not", ""),
          .for_all = name.starts_with("ForAllValues:"),
          .for_any = name.starts_with("ForAnyValue:"),
          .negated = contains(plain, "Not"),
          .if_exists = plain.ends_with("IfExists")};
}

std::optional<double> parse_real(Text text) {
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return number;
}

template <typename Number>
bool in_order(Text test, std::optional<Number> actual, std::optional<Number> wanted) {
  if (!actual || !wanted) return false;
  if (*actual == *wanted) return test.ends_with("Equals");
  return contains(test, *actual < *wanted ? "LessThan" : "GreaterThan");
}

// A wildcard stays within its own part of the ARN.
bool arn_is_like(Text actual, Text wanted) {
  const auto arn = parse_arn(actual);
  const auto pattern = parse_arn(wanted);
  if (!arn || !pattern) return arn && wanted == "*";
  const auto parts = {&Arn::partition, &Arn::service, &Arn::region, &Arn::account, &Arn::resource};
  return std::all_of(parts.begin(), parts.end(), [&](const auto part) {
    return pattern_matches((*pattern).*part, (*arn).*part);
  });
}

bool address_is_within(Text actual, Text wanted) {
  const auto address = parse_ip_address(actual);
  const auto network = contains(wanted, "/") ? parse_cidr(wanted) : parse_ip_address(wanted);
  return address && network && network->covers(*address);
}

bool passes_test(Text test, Text actual, Text wanted) {
  if (test == "StringLike") return pattern_matches(wanted, actual);
  if (test.starts_with("Arn")) return arn_is_like(actual, wanted);
  if (test == "IpAddress") return address_is_within(actual, wanted);
  if (test.starts_with("Numeric")) return in_order(test, parse_real(actual), parse_real(wanted));
  if (test.starts_with("Date")) return in_order(test, parse_instant(actual), parse_instant(wanted));
  if (one_of(test, {"StringEqualsIgnoreCase", "Bool"})) {
    return equal_ignoring_case(actual, literal_text(wanted));
  }
  return actual == literal_text(wanted);
}

bool key_holds(const ConditionOperator& rule, const Value& actual,
               const std::vector<std::string>& wanted) {
  if (rule.test == "Null") {
    return std::any_of(wanted.begin(), wanted.end(), [&](const std::string& absent) {
      return equal_ignoring_case(absent, "true") == actual.empty();
    });
  }
  if (actual.empty()) return rule.if_exists || rule.for_all || (rule.negated && !rule.for_any);
  const auto passes = [&](const Value& value) {
    const auto is_met = [&](const std::string& one) { return passes_test(rule.test, value, one); };
    return std::any_of(wanted.begin(), wanted.end(), is_met) != rule.negated;
  };
  const bool needs_all = rule.for_all || (rule.negated && !rule.for_any);
  return needs_all ? std::all_of(actual.begin(), actual.end(), passes)
                   : std::any_of(actual.begin(), actual.end(), passes);
}

}  // namespace

bool conditions_hold(const Value& block, const RequestContext& context, bool has_variables) {
  for (const auto& [name, keys] : block.members()) {
    const ConditionOperator rule = parse_operator(name);
    for (const auto& [key, values] : keys.members()) {
      std::vector<std::string> wanted;
      for (const Value& value : one_or_many(values)) {
        auto text = has_variables ? context.expand(value.to_text()) : value.to_text();
        if (text) wanted.push_back(std::move(*text));
      }
      if (!key_holds(rule, context.find(key), wanted)) return false;
    }
  }
  return true;
}

}  // namespace squall
