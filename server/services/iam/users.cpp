#include "services/iam/credentials.hpp"
#include "services/iam/policies.hpp"

namespace squall::iam {

const ResourceType users{entity_traits("iam:User", "user with name")};
const Kind user_kind{users,  "User",           "UserName",       "user",
                     "AIDA", "User with name", "UsersPerAccount"};

namespace {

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
  if (call.any(access_keys, user)) throw must_first("delete access keys");
  if (call.any(mfa_devices, user)) throw must_first("delete MFA device");
  if (call.target(groups, user) != nullptr) throw must_first("remove users from group");
  check_has_no_policies(user);
  for (const ResourceType* type : {&ssh_public_keys, &signing_certificates, &service_credentials}) {
    if (call.any(*type, user)) throw must_first("remove referenced objects");
  }
  call.erase(user);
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
