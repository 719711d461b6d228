#include "base/encoding.hpp"
#include "services/iam/account.hpp"
#include "services/iam/entities.hpp"

// Unless the scenario says otherwise, IAM takes each account to manage
// an organisation of its own, with all features and with trusted access for IAM.
namespace squall::iam {
namespace {

struct Standing {
  const char* name;
  const char* code;
  const char* message;
};

constexpr Standing lesser_standings[] = {
    {"none", "OrganizationNotFoundException", "The account is not a member of an organization."},
    {"member", "AccountNotManagementOrDelegatedAdministratorException",
     "The account is not the management account or a delegated administrator for IAM."},
    {"billing-only", "OrganizationNotInAllFeaturesModeException",
     "The organization does not have all features enabled."},
    {"untrusted", "ServiceAccessNotEnabledException",
     "Trusted access for IAM is not enabled in the organization."},
};

std::string standing_problem(const Value& given) {
  std::vector<std::string> names{"management", "delegated"};
  for (const Standing& standing : lesser_standings) names.emplace_back(standing.name);
  for (const std::string& name : names) {
    if (given == name) return "";
  }
  return concat("expected one of ", join(names, ", "));
}

const Setting organization_setting{
    {.name = "iam:Organization",
     .about = "The account's place in an organisation: management (the default), delegated, "
              "member, billing-only, untrusted or none.",
     .problem = standing_problem}};

Value list_organization_features(Call& call) {
  return object({{"OrganizationId", administered_organization(call)},
                 {"EnabledFeatures", account_settings(call)["root_features"].value_or(list())}});
}

Handler switch_root_feature(const char* feature, bool enabled) {
  return [feature, enabled](Call& call) {
    if (enabled && call.setting(organization_setting.name) == "delegated") {
      throw ApiError("CallerIsNotManagementAccountException",
                     "Only the management account can enable this feature.");
    }
    Value features = list_organization_features(call)["EnabledFeatures"];
    features.remove(feature);
    if (enabled) features.push(feature);
    Record settings = account_settings(call);
    settings.data.set("root_features", features);
    call.put(std::move(settings));
    return list_organization_features(call);
  };
}

const Operations organization_operations{
    "iam",
    {{"ListOrganizationsFeatures", list_organization_features},
     {"EnableOrganizationsRootCredentialsManagement",
      switch_root_feature("RootCredentialsManagement", true)},
     {"DisableOrganizationsRootCredentialsManagement",
      switch_root_feature("RootCredentialsManagement", false)},
     {"EnableOrganizationsRootSessions", switch_root_feature("RootSessions", true)},
     {"DisableOrganizationsRootSessions", switch_root_feature("RootSessions", false)}}};

}  // namespace

bool allows_root_sessions(const Call& call) {
  return account_settings(call)["root_features"].contains("RootSessions");
}

std::string administered_organization(const Call& call) {
  for (const Standing& standing : lesser_standings) {
    if (call.setting(organization_setting.name) == standing.name) {
      throw ApiError(standing.code, standing.message);
    }
  }
  return "o-" + hex_encode(sha256(call.scope.account)).substr(0, 10);
}

}  // namespace squall::iam
