#include "services/iam/identities.hpp"

#include "base/arn.hpp"
#include "base/json.hpp"
#include "services/iam/entities.hpp"
#include "services/iam/policies.hpp"

namespace squall::iam {
namespace {

void add_own_policies(const Call& call, const Record& owner, std::vector<Policy>& found) {
  for (const auto& [name, text] : owner["inline_policies"].members()) {
    found.push_back({name, "", &owner, text.str(), parse_json(text)});
  }
  for (const Value& arn : owner["attached_policies"]) {
    if (auto policy = managed_policy(call, arn)) {
      policy->owner = &owner;
      found.push_back(std::move(*policy));
    }
  }
}

}  // namespace

const Record* find_identity(const Call& call, Text arn) {
  const Record* found = call.find_arn(arn);
  if (found == nullptr) return nullptr;
  return found->type == &users || found->type == &groups || found->type == &roles ? found : nullptr;
}

const Record& identity_at(const Call& call, const Value& arn) {
  if (!parse_arn(arn)) throw invalid_arn(arn);
  const Record* identity = find_identity(call, arn);
  if (identity == nullptr) {
    throw no_such_entity(concat("The entity with ARN ", arn, " cannot be found."));
  }
  return *identity;
}

std::vector<Policy> identity_policies(const Call& call, const Record& identity) {
  const Call home = call.in_account(identity.scope.account);
  std::vector<Policy> found;
  add_own_policies(home, identity, found);
  for (const Record& group : home.targets(groups, identity)) add_own_policies(home, group, found);
  return found;
}

std::optional<Policy> permissions_boundary(const Call& call, const Record& identity) {
  if (boundary_of(identity).is_null()) return std::nullopt;
  auto policy = managed_policy(call.in_account(identity.scope.account), boundary_of(identity));
  if (policy) policy->owner = &identity;
  return policy;
}

std::optional<Policy> managed_policy(const Call& call, Text arn) {
  const auto policy = find_policy(call, arn);
  if (!policy) return std::nullopt;
  const std::string text = default_document(*policy);
  return Policy{(*policy)["PolicyName"].str(), policy->arn, nullptr, text, parse_json(text)};
}

}  // namespace squall::iam
