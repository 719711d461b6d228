#pragma once

#include "services/iam/entities.hpp"

// What a user can sign in or sign with. Each record links to its user and has its UserName. A
// password is not a record, but the user's `login`.
namespace squall::iam {

extern const ResourceType ssh_public_keys;
extern const ResourceType signing_certificates;
extern const ResourceType service_credentials;
extern const ResourceType mfa_devices;

// When the user must next change the password; null if there is none or it does not expire.
Value password_expiry(const Call& call, const Record& user);

}  // namespace squall::iam
