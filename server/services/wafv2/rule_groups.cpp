#include "services/wafv2/entity.hpp"
#include "services/wafv2/errors.hpp"
#include "services/wafv2/rules.hpp"
#include "services/wafv2/sharing.hpp"

namespace squall::wafv2 {
namespace {

Value labels_added_by(const Record& group) {
  Value labels;
  for (const Value& rule : group["Rules"]) {
    for (const Value& label : rule["RuleLabels"]) {
      const Value qualified = object({{"Name", concat(group["LabelNamespace"], label["Name"])}});
      if (!labels.contains(qualified)) labels.push(qualified);
    }
  }
  return labels;
}

// The capacity is fixed at creation, and the rules must always fit in it.
Record with_group_rules(const Call& call, Record group) {
  const RuleSummary rules = adopt_rules(call, group, Holder::rule_group);
  const std::int64_t capacity = group["Capacity"].integer();
  if (capacity > max_capacity) throw over_capacity("RULE_GROUP", capacity);
  if (rules.capacity > capacity) throw over_capacity("RULE_GROUP", rules.capacity);
  group.data.set("AvailableLabels", labels_added_by(group));
  group.data.set("ConsumedLabels", rules.consumed_labels);
  return group;
}

Value create_rule_group(Call& call) {
  return store_created(call, with_group_rules(call, new_entity(call, rule_groups)));
}

Value update_rule_group(Call& call) {
  return store_updated(
      call, with_group_rules(call, updated_entity(call, rule_groups, {"Capacity", "policy"})));
}

Value get_rule_group(Call& call) {
  const Value& arn = call.input["ARN"];
  if (arn.is_null()) return describe_entity(get_entity(call, rule_groups), "RuleGroup");
  check_entity_arn(rule_groups, arn);
  const Record* group = find_usable_group(call, arn);
  if (!group) throw nonexistent_item();
  return describe_entity(*group, "RuleGroup");
}

Value check_capacity(Call& call) {
  return object({{"Capacity", summarise_rules(call, Holder::web_acl).capacity}});
}

const Operations rule_group_operations{
    "wafv2",
    {{"CreateRuleGroup", create_rule_group},
     {"UpdateRuleGroup", update_rule_group},
     {"GetRuleGroup", get_rule_group},
     {"ListRuleGroups", [](Call& call) { return list_entities(call, rule_groups, "RuleGroups"); }},
     {"DeleteRuleGroup", [](Call& call) { return delete_entity(call, rule_groups); }},
     {"CheckCapacity", check_capacity}}};

}  // namespace
}  // namespace squall::wafv2
