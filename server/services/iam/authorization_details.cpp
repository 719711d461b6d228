#include "base/encoding.hpp"
#include "services/iam/entities.hpp"
#include "services/iam/policies.hpp"

namespace squall::iam {
namespace {

Value identity_details(const Call& call, const Kind& kind, const Record& identity) {
  Value details = identity.data;
  if (&kind == &role_kind) {
    details = describe_role(call, identity);
    details.set("InstanceProfileList", instance_profiles_of(call, identity));
  }
  Value group_names = list();
  for (const Record& group : call.targets(groups, identity)) group_names.push(group.id);
  Value inline_policies = list();
  for (const auto& [name, text] : identity["inline_policies"].members()) {
    inline_policies.push(object({{"PolicyName", name}, {"PolicyDocument", url_encode(text)}}));
  }
  details.set(concat(kind.noun, "PolicyList"), inline_policies).set("GroupList", group_names);
  details.set("AttachedManagedPolicies", attached_policy_list(call, identity));
  return details.set("Tags", sorted_tags(identity));
}

Value get_authorization_details(Call& call) {
  const auto wanted = [&filter = call.input["Filter"]](const char* what) {
    return filter.empty() || filter.contains(what);
  };
  Value answer = object();
  for (const Kind* kind : {&user_kind, &group_kind, &role_kind}) {
    Value found = list();
    for (const Record& identity : wanted(kind->noun) ? call.list(kind->type) : Records()) {
      found.push(identity_details(call, *kind, identity));
    }
    answer.set(concat(kind->noun, "DetailList"), found);
  }

  Value found = list();
  const auto add_policy = [&](const Record& policy) {
    found.push(describe_policy(call, policy).set("PolicyVersionList", describe_versions(policy)));
  };
  if (wanted("LocalManagedPolicy")) {
    for (const Record& policy : call.list(policies)) add_policy(policy);
  }
  if (wanted("AWSManagedPolicy")) {
    for (const Record& policy : aws_policies_in_use(call)) add_policy(policy);
  }
  return answer.set("Policies", found);
}

const Operations authorization_detail_operations{
    "iam", {{"GetAccountAuthorizationDetails", get_authorization_details}}};

}  // namespace
}  // namespace squall::iam
