#include "engine/references.hpp"
#include "services/iam/credentials.hpp"
#include "services/iam/policies.hpp"

namespace squall::iam {

const ResourceType users{entity_traits(
    "iam:User", "user with name", [](const Call&, const Record&, const Record& credential) {
      if (credential.type == &access_keys) return must_first("delete access keys");
      return must_first(credential.type == &mfa_devices ? "delete MFA device"
                                                        : "remove referenced objects");
    })};
const Kind user_kind{users,  "User",           "UserName",       "user",
                     "AIDA", "User with name", "UsersPerAccount"};

namespace {

const Reference user_of_credential{{
    .from = {"iam:AccessKey", "iam:VirtualMFADevice", "iam:SSHPublicKey", "iam:SigningCertificate",
             "iam:ServiceSpecificCredential"},
    .to = "iam:User",
    .on_delete = OnDelete::block,
}};

Value create_user(Call& call) {
  Record user = new_entity(call, user_kind);
  set_boundary(call, user, call.input["PermissionsBoundary"]);
  return object({{"User", with_tags(call.put(std::move(user)))}});
}

Value get_user(Call& call) {
  return object({{"User", with_tags(visible_user(call))}});
}

Value delete_user(Call& call) {
  const Record& user = named(call, user_kind);
  if (user.data.has("login")) throw must_first("delete login profile");
  call.erase(user);
  if (call.target(groups, user) != nullptr) throw must_first("remove users from group");
  check_has_no_policies(user);
  return {};
}

const Operations user_operations{"iam",
                                 {{"CreateUser", create_user},
                                  {"GetUser", get_user},
                                  {"ListUsers", for_kind(user_kind, list_entities)},
                                  {"UpdateUser", for_kind(user_kind, move_entity)},
                                  {"DeleteUser", delete_user}}};

}  // namespace
}  // namespace squall::iam
