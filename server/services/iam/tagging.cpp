#include "engine/tags.hpp"
#include "services/iam/credentials.hpp"
#include "services/iam/policies.hpp"

namespace squall::iam {
namespace {

struct Taggable {
  const char* noun;  // as in TagRole, UntagRole and ListRoleTags
  const ResourceType& type;
  const char* key_member;
};

const Taggable taggables[] = {
    {"InstanceProfile", instance_profiles, "InstanceProfileName"},
    {"MFADevice", mfa_devices, "SerialNumber"},
    {"OpenIDConnectProvider", oidc_providers, "OpenIDConnectProviderArn"},
    {"Policy", policies, "PolicyArn"},
    {"Role", roles, "RoleName"},
    {"SAMLProvider", saml_providers, "SAMLProviderArn"},
    {"ServerCertificate", server_certificates, "ServerCertificateName"},
    {"User", users, "UserName"},
};

const Record& tagged_record(const Call& call, const Taggable& taggable) {
  const Value& key = call.input[taggable.key_member];
  return &taggable.type == &policies ? own_policy(call, key) : call.get(taggable.type, key);
}

Value tag_record(Call& call, const Taggable& taggable) {
  Record record = tagged_record(call, taggable);
  add_tags(record, call.input["Tags"]);
  call.put(std::move(record));
  return {};
}

Value untag_record(Call& call, const Taggable& taggable) {
  Record record = tagged_record(call, taggable);
  remove_tags(record, call.input["TagKeys"]);
  call.put(std::move(record));
  return {};
}

// AWS's policies and a caller with no record cannot be tagged, but can be asked for their tags.
Value list_record_tags(Call& call, const Taggable& taggable) {
  std::optional<Record> record;
  if (&taggable.type == &policies) record = find_policy(call, call.input["PolicyArn"]);
  if (&taggable.type == &users) record = visible_user(call);
  return object({{"Tags", sorted_tags(record ? *record : tagged_record(call, taggable))}});
}

std::vector<NamedHandler> tagging_handlers() {
  std::vector<NamedHandler> handlers;
  for (const Taggable& taggable : taggables) {
    handlers.push_back({concat("Tag", taggable.noun), for_kind(taggable, tag_record)});
    handlers.push_back({concat("Untag", taggable.noun), for_kind(taggable, untag_record)});
    handlers.push_back(
        {concat("List", taggable.noun, "Tags"), for_kind(taggable, list_record_tags)});
  }
  return handlers;
}

const Operations tagging_operations{"iam", tagging_handlers()};

}  // namespace
}  // namespace squall::iam
