#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/paging.hpp"

// The policies that AWS manages. Each comes as a Record that is not in the store, so that
// entities can link to it as they do to the account's own.
namespace squall::iam {

// In the caller's partition. Names ignore case.
std::optional<Record> find_aws_policy(const Call& call, Text name);
// All of them, as one part of a listing: see `page_of`.
Value page_of_aws_policies(const Call& call, const ShowItem& show);

bool is_aws_policy(const Record& policy);
std::string aws_policy_document(const Record& policy);

// Whether the scenario says that AWS has withdrawn it.
bool is_deprecated(const Call& call, Text name);

// Every service prefix that those policies use, sorted.
std::vector<std::string> service_namespaces();

}  // namespace squall::iam
