#include "services/sagemaker/families.hpp"
#include "services/sagemaker/references.hpp"
#include "services/sagemaker/studio.hpp"

namespace squall::sagemaker {

const Family domains{{.noun = "Domain",
                      .arn_type = "domain",
                      .key = {"DomainId"},
                      .status = "Status",
                      .missing = resource_not_found("Domain [{id}] does not exist."),
                      .guards = studio_guards(),
                      .busy = studio_busy("Domain"),
                      .on_enter = link_lifecycle_configs}};

namespace {

void check_domain_settings(Call& call, Record& domain) {
  const Value sizes =
      domain.data.at_path("DefaultUserSettings.SpaceStorageSettings.DefaultEbsStorageSettings");
  if (sizes["DefaultEbsVolumeSizeInGb"].integer() > sizes["MaximumEbsVolumeSizeInGb"].integer()) {
    throw invalid("DefaultEbsVolumeSizeInGb cannot be greater than MaximumEbsVolumeSizeInGb.");
  }
  const bool vpc_only = domain["AppNetworkAccessType"] == "VpcOnly";
  if (vpc_only && (domain["VpcId"].empty() || domain["SubnetIds"].empty())) {
    throw invalid("VpcId and SubnetIds are required when AppNetworkAccessType is VpcOnly.");
  }
  if (vpc_only && domain["DomainSettings"].has("RStudioServerProDomainSettings") &&
      !domain.data.has("AppSecurityGroupManagement")) {
    throw invalid("AppSecurityGroupManagement is required for RStudio in a VpcOnly domain.");
  }
  if (domain["AppSecurityGroupManagement"] == "Service") {
    domain.data.set_default("SecurityGroupIdForDomainBoundary",
                            "sg-0" + call.new_id(domains, domain.id + "/sg", 16, alphabet::hex));
  }
  if (domain["HomeEfsFileSystemCreation"] == "Enabled") {
    domain.data.set_default("HomeEfsFileSystemId",
                            "fs-0" + call.new_id(domains, domain.id + "/fs", 16, alphabet::hex));
  }
}

void register_with_identity_center(Call& call, Record& domain) {
  const auto id = [&](Text name) { return call.new_id(domains, name, 16, alphabet::hex); };
  domain.data.set("SingleSignOnManagedApplicationInstanceId", "ins-" + id(domain.id + "/ins"));
  domain.data.set("SingleSignOnApplicationArn",
                  call.global_arn("sso", concat("application/ssoins-", id(domain.id + "/sso"),
                                                "/apl-", id(domain.id + "/apl"))));
}

Value create_domain(Call& call) {
  const std::string& name = call.input["DomainName"].str();
  if (call.find_named(domains, name) != nullptr) {
    throw in_use(concat("The ID or Name specified is already in use: ", name, '.'));
  }
  if (!call.input["DefaultUserSettings"].has("ExecutionRole")) {
    throw invalid("DefaultUserSettings must have an ExecutionRole.");
  }
  const std::string id = "d-" + call.new_id(domains, name, 12, alphabet::lower_alnum);
  const Value key = call.input["KmsKeyId"].value_or(call.input["HomeEfsFileSystemKmsKeyId"]);
  Record domain = domains.draft(
      call,
      object({{"DomainId", id}, {"Url", service_url(call, id + ".studio")}, {"KmsKeyId", key}}));
  domain.name = name;
  check_domain_settings(call, domain);
  if (domain["AuthMode"] == "SSO") register_with_identity_center(call, domain);
  return domains.begin(call, std::move(domain), "create").data;
}

void change_domain(Call& call, Record& domain) {
  keep_other_settings(call, domain, "DefaultUserSettings");
  keep_other_settings(call, domain, "DefaultSpaceSettings");
  if (Value changes = call.input["DomainSettingsForUpdate"]; !changes.is_null()) {
    changes.set("RStudioServerProDomainSettings",
                changes["RStudioServerProDomainSettingsForUpdate"]);
    changes.erase("RStudioServerProDomainSettingsForUpdate");
    domain.data.set("DomainSettings", merged(domain["DomainSettings"], changes));
    domain.data.erase("DomainSettingsForUpdate");
  }
  if (domain["AppNetworkAccessType"] != domains.get(call)["AppNetworkAccessType"]) {
    for (const Record& app : call.linked(apps, domain)) {
      if (apps.is_deleted(app)) continue;
      throw invalid(concat("Unable to update AppNetworkAccessType of Domain [", domain.arn,
                           "] with InService, Pending or Deleting App(s)."));
    }
  }
  check_domain_settings(call, domain);
}

void check_domain_empty(Call& call, Record& domain) {
  require_no(call, user_profiles, domain);
  require_no(call, spaces, domain);
}

Value create_presigned_domain_url(Call& call) {
  const Record& domain = domains.get(call);
  if (domain["AuthMode"] != "IAM") {
    throw invalid("CreatePresignedDomainUrl can only be called when the AuthMode is IAM.");
  }
  const Record& profile = user_profiles.get(call);
  user_profiles.require(call, profile, "use");
  if (call.input.has("SpaceName")) spaces.get(call);
  return presigned(call, profile, domain["Url"]);
}

const Operations domain_operations{"sagemaker",
                                   {{"CreateDomain", create_domain},
                                    {"DescribeDomain", describes(domains)},
                                    {"UpdateDomain", updates(domains, change_domain)},
                                    {"DeleteDomain", deletes(domains, check_domain_empty)},
                                    {"ListDomains", lists(domains, oldest_first)},
                                    {"CreatePresignedDomainUrl", create_presigned_domain_url}}};

}  // namespace
}  // namespace squall::sagemaker
