#pragma once

#include "services/servicecatalog/catalog.hpp"

namespace squall::servicecatalog {

// Kept by the account that accepted a share, and linked to the share.
extern const ResourceType share_acceptances;

// Organizations' record of an account, whose scope is the management account; null if it has none.
const Record* organization_member(const Call& call, Text account);
// Whether a share is with the member, or with an organization or unit that holds it.
bool reaches_member(const Record& share, const Record& member);
// The accounts that a share with an organization node reaches.
Value members_reached(const Call& call, const Record& share);

}  // namespace squall::servicecatalog
