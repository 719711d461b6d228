#pragma once

#include "engine/call.hpp"

namespace squall::wafv2 {

// An entry of models/wafv2/managed_rule_groups.yaml, or of the setting that adds to it.
Value get_managed_group(const Call& call, Text vendor, Text name);
// A null version is the default one.
void check_managed_version(const Call& call, const Value& group, const Value& version);
void check_managed_configs(const Value& group, const Value& configs);

}  // namespace squall::wafv2
