#pragma once

#include "engine/call.hpp"

namespace squall::templates {

// A stack is a Value that its owner stores. The owner gives
//   name, id, notification_arns
//   body        the template's text; null for one that is not known, which makes nothing
//   parameters  key -> text
//   tags        key -> value
//   rules       a list of further Rules sections
// and `deploy` adds
//   resources   logical id -> resource (see resources.hpp), in the order of creation
//   outputs     a list of {OutputKey, OutputValue, Description}

struct Outcome {
  Value stack;           // as far as the work got
  std::string rejected;  // why CloudFormation would not have begun
  Value events;          // the failures: a list of {LogicalResourceId, ResourceType, StatusReason}
};

// Creates and updates what `wanted` needs. What `current` has and `wanted` does not is kept until
// the owner either commits or rolls back. `current` is null for a new stack.
Outcome deploy(Call& call, const Value& wanted, const Value& current);
void commit(Call& call, const Value& deployed, const Value& previous);
void roll_back(Call& call, const Value& deployed, const Value& previous);

// The outcome's stack has the resources that could not be deleted.
Outcome tear_down(Call& call, const Value& stack);

// What `deploy` would give, with nothing changed.
Outcome preview(Call& call, const Value& wanted, const Value& current);
// A change set's entries, from one stack to another.
Value resource_changes(const Value& current, const Value& previewed);

}  // namespace squall::templates
