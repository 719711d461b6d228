#pragma once

#include <string>
#include <vector>

#include "base/value.hpp"

// The part of JSON Schema (draft 7) that resource schemas may use. `root` is the whole resource
// schema, in which a $ref is looked up, and `node` is a part of it.
namespace squall::cloudformation {

// Each fault as CloudFormation words it: "#/Tags/0: required key [Key] not found".
std::vector<std::string> schema_faults(const Value& root, const Value& node, const Value& value);

// What the node's $ref leads to, or else the node.
const Value& resolved(const Value& root, const Value& node);

// Whether a resolved node names this among its types.
bool names_type(const Value& node, Text type);

// A $ref that leads to no schema; "" if there is none.
std::string broken_reference(const Value& root);

}  // namespace squall::cloudformation
