#pragma once

#include "engine/call.hpp"

namespace squall::iam {

// The one record for what is set on the account as a whole. It is stored once something is set.
Record account_settings(const Call& call);

// The id of the organisation that the caller may administer; throws as AWS does if there is none.
std::string administered_organization(const Call& call);

}  // namespace squall::iam
