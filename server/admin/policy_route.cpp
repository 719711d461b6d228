#include "admin/admin.hpp"
#include "auth/smallest_policy.hpp"
#include "base/text.hpp"

namespace squall {
namespace {

HttpResponse get_smallest_policy(const AdminCall& call) {
  const Journal& journal = call.host.emulator.journal();
  if (const std::uint64_t dropped = journal.dropped(call.account); dropped > 0) {
    throw ApiError("Conflict",
                   concat("The journal has dropped ", dropped,
                          " calls, so the policy would have gaps. `squall exec --policy FILE` "
                          "has no such limit."),
                   409);
  }
  SmallestPolicy policy;
  for (const JournalEntry* entry : journal.entries(call.account)) policy.add(*entry);
  return json_response(policy.document());
}

const AdminRoute policy_route{"GET", "policy", get_smallest_policy};

}  // namespace
}  // namespace squall
