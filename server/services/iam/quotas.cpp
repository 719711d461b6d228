#include "services/iam/quotas.hpp"

#include "engine/service.hpp"

namespace squall::iam {
namespace {

struct DefaultQuota {
  std::string_view name;
  std::size_t limit;
};

constexpr DefaultQuota default_quotas[] = {
    {"ACLSizePerRole", 2048},
    {"AccessKeysPerUser", 2},
    {"CertificatesPerUser", 2},
    {"ClientIdsPerOpenIdConnectProvider", 100},
    {"GroupPolicySize", 5120},
    {"GroupsPerAccount", 300},
    {"GroupsPerUser", 10},
    {"InstanceProfilesPerAccount", 1000},
    {"InstanceSessionsPerInstanceProfile", 1},
    {"MFADevicesPerUser", 8},
    {"OpenIdConnectProvidersPerAccount", 100},
    {"PoliciesPerAccount", 1500},
    {"PoliciesPerGroup", 10},
    {"PoliciesPerRole", 10},
    {"PoliciesPerUser", 10},
    {"PolicySize", 6144},
    {"PolicyVersionsInUse", 10000},
    {"PrivateKeysPerSAMLProvider", 2},
    {"RolePolicySize", 10240},
    {"RolesPerAccount", 1000},
    {"SAMLProvidersPerAccount", 100},
    {"SSHPublicKeysPerUser", 5},
    {"ServerCertificatesPerAccount", 20},
    {"ServiceSpecificCredentialsPerUserPerService", 2},
    {"UserPolicySize", 2048},
    {"UsersPerAccount", 5000},
    {"VersionsPerPolicy", 5},
};

std::size_t default_quota(Text name) {
  for (const DefaultQuota& known : default_quotas) {
    if (known.name == name) return known.limit;
  }
  return 0;
}

std::string quotas_problem(const Value& given) {
  if (!given.is_object()) return "expected a map from quota names to numbers";
  for (const auto& [name, limit] : given.members()) {
    if (default_quota(name) == 0) {
      std::vector<std::string> names;
      for (const DefaultQuota& known : default_quotas) names.emplace_back(known.name);
      return concat("IAM has no quota \"", name, "\".", did_you_mean(name, names));
    }
    if (!limit.is_integer() || limit.integer() < 0) {
      return concat(name, " must be a whole number, 0 or more");
    }
  }
  return "";
}

const Setting quotas_setting{
    {.name = "iam:Quotas",
     .about = "Quotas that differ from AWS's defaults, such as {PoliciesPerRole: 20}.",
     .problem = quotas_problem}};

}  // namespace

std::size_t quota(const Call& call, Text name) {
  const Value& given = call.setting(quotas_setting.name)[name];
  return given.is_null() ? default_quota(name) : static_cast<std::size_t>(given.integer());
}

void check_quota(const Call& call, Text name, std::size_t wanted) {
  const std::size_t limit = quota(call, name);
  if (wanted > limit) {
    throw ApiError("LimitExceeded", concat("Cannot exceed quota for ", name, ": ", limit), 409);
  }
}

}  // namespace squall::iam
