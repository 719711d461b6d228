#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/call.hpp"

// What authorisation and STS need to know of IAM. Use Call::in_account for another account's
// entities. Every policy given here has passed IAM's grammar.
namespace squall::iam {

// By name. Their data has Arn, Path and UserId, GroupId or RoleId; a role's has MaxSessionDuration.
extern const ResourceType users;
extern const ResourceType groups;
extern const ResourceType roles;
// By key id, from any account of the partition. Status is "Active" or "Inactive".
extern const ResourceType access_keys;
// Kept so that they are refused, and not taken for keys that squall never issued.
extern const ResourceType deleted_access_keys;
// By ARN. An OpenID Connect provider's data has Url, without its scheme, and ClientIDList.
extern const ResourceType oidc_providers;
extern const ResourceType saml_providers;

struct Policy {
  std::string name;
  std::string arn;                // "" for an inline policy
  const Record* owner = nullptr;  // the user, group or role that holds it, if any
  std::string text;               // as it was written
  Value document;
};

// The user, group or role with this ARN; null if there is none.
const Record* find_identity(const Call& call, Text arn);
// The same, but throws.
const Record& identity_at(const Call& call, const Value& arn);

// Inline and attached policies, and for a user those of its groups.
std::vector<Policy> identity_policies(const Call& call, const Record& identity);
std::optional<Policy> permissions_boundary(const Call& call, const Record& identity);

// The default version of one of the account's policies, or of one of AWS's.
std::optional<Policy> managed_policy(const Call& call, Text arn);

// Statement is always a list, and accounts are root ARNs. A user or role that has been deleted
// since the policy was written appears as its unique id, and so matches no caller.
Value trust_policy(const Call& call, const Record& role);

// Whether the device is the user's and shows this code now.
bool accepts_mfa_code(const Call& call, const Record& user, Text serial_number, Text code);

// Whether the account's organisation lets it act as the root user of its members.
bool allows_root_sessions(const Call& call);

// The account's issuer URL, or "" while outbound web identity federation is disabled.
std::string outbound_issuer(const Call& call);

}  // namespace squall::iam
