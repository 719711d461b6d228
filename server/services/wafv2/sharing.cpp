#include "services/wafv2/sharing.hpp"

#include "base/arn.hpp"
#include "base/json.hpp"
#include "protocol/model.hpp"
#include "services/wafv2/entity.hpp"
#include "services/wafv2/errors.hpp"

namespace squall::wafv2 {
namespace {

// A policy may give one item in place of a list.
Value policy_items(const Value& value) {
  return value.is_list() || value.is_null() ? value : list({value});
}

std::string statement_problem(const Value& statement) {
  if (statement["Effect"] != "Allow") return "Effect must be Allow";
  if (!statement.has("Principal")) return "Principal is missing";
  if (statement.has("Resource")) return "Resource is not allowed";
  Value actions = policy_items(statement["Action"]);
  for (const char* needed :
       {"wafv2:CreateWebACL", "wafv2:UpdateWebACL", "wafv2:PutFirewallManagerRuleGroups"}) {
    if (!actions.remove(needed)) return concat("Action must include ", needed);
  }
  actions.remove("wafv2:GetRuleGroup");
  return actions.empty() ? "" : concat("Action must not include ", actions.at(0));
}

std::string policy_problem(Text text) {
  const Value policy = try_parse_json(text).value_or(Value());
  if (!policy.is_object()) return "it is not a JSON object";
  if (policy["Version"] != "2012-10-17") return "Version must be 2012-10-17";
  if (policy["Statement"].empty()) return "Statement is missing";
  for (const Value& statement : policy_items(policy["Statement"])) {
    std::string problem = statement_problem(statement);
    if (!problem.empty()) return problem;
  }
  return "";
}

bool names_account(const Value& principal, Text account) {
  for (const Value& who : policy_items(principal.is_object() ? principal["AWS"] : principal)) {
    const auto arn = parse_arn(who);
    if (who == "*" || (arn ? arn->account : who.str()) == account) return true;
  }
  return false;
}

bool is_shared_with(const Call& call, const Record& group) {
  if (!group.data.has("policy")) return false;
  const Value policy = parse_json(group["policy"]);
  const bool reading = call.operation->name == "GetRuleGroup";
  for (const Value& statement : policy_items(policy["Statement"])) {
    if (names_account(statement["Principal"], call.scope.account) &&
        (!reading || statement["Action"].contains("wafv2:GetRuleGroup"))) {
      return true;
    }
  }
  return false;
}

Value put_permission_policy(Call& call) {
  Record group = get_entity(call, rule_groups, call.input["ResourceArn"]);
  const std::string problem = policy_problem(call.input["Policy"]);
  if (!problem.empty()) {
    throw ApiError("WAFInvalidPermissionPolicyException",
                   concat("The specified policy isn't in the proper format: ", problem, '.'));
  }
  group.data.set("policy", call.input["Policy"]);
  call.put(std::move(group));
  return {};
}

const Record& get_shared_group(const Call& call) {
  const Record& group = get_entity(call, rule_groups, call.input["ResourceArn"]);
  if (!group.data.has("policy")) throw nonexistent_item();
  return group;
}

Value get_permission_policy(Call& call) {
  return object({{"Policy", get_shared_group(call)["policy"]}});
}

Value delete_permission_policy(Call& call) {
  Record group = get_shared_group(call);
  group.data.erase("policy");
  call.put(std::move(group));
  return {};
}

const Operations sharing_operations{"wafv2",
                                    {{"PutPermissionPolicy", put_permission_policy},
                                     {"GetPermissionPolicy", get_permission_policy},
                                     {"DeletePermissionPolicy", delete_permission_policy}}};

}  // namespace

const Record* find_usable_group(const Call& call, Text arn) {
  const std::string owner = parse_arn(arn).value_or(Arn()).account;
  if (owner == call.scope.account) return call.find_arn(rule_groups, arn);
  const Record* group = call.in_account(owner).find_arn(rule_groups, arn);
  return group && is_shared_with(call, *group) ? group : nullptr;
}

}  // namespace squall::wafv2
