#include "services/elbv2/elbv2.hpp"

namespace squall::elbv2 {
namespace {

const Value& default_limits() {
  static const Value limits = read_table("limits.yaml");
  return limits;
}

std::string limits_problem(const Value& limits) {
  if (!limits.is_object()) return "expected a map from the name of a quota to its value";
  std::vector<std::string> names;
  for (const Member& known : default_limits().members()) names.push_back(known.key);
  for (const auto& [name, value] : limits.members()) {
    if (!default_limits().has(name)) {
      return concat("there is no quota \"", name, "\".", did_you_mean(name, names));
    }
    if (!value.is_integer() || value.integer() < 0) return concat(name, " must be a whole number");
  }
  return "";
}

const Setting limits_setting{{
    .name = "elbv2:Limits",
    .about = "Quotas that differ from the defaults, named as in DescribeAccountLimits.",
    .problem = limits_problem,
}};

Value describe_account_limits(Call& call) {
  Value limits = list();
  for (const Member& known : default_limits().members()) {
    limits.push(object({{"Name", known.key}, {"Max", concat(limit(call, known.key))}}));
  }
  return object({{"Limits", limits}});
}

const Operations limit_operations{"elbv2", {{"DescribeAccountLimits", describe_account_limits}}};

}  // namespace

std::size_t limit(const Call& call, Text name) {
  return call.setting(limits_setting.name)[name].value_or(default_limits()[name]).integer();
}

}  // namespace squall::elbv2
