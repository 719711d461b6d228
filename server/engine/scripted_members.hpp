#pragma once

#include <vector>

#include "engine/record.hpp"

namespace squall {

struct OperationModel;
struct Shape;

// What a state's `set` writes, and how it reaches the answers that show the record.

// The shapes of the type's `shown_in`, which hold the members that can be set.
std::vector<const Shape*> shown_shapes(const ResourceType& type);

// Writes each path of `set`, in which `*` is every element, and notes it in the record's progress.
void write_members(Record& record, const Value& set);

// A view of the record, with what was set put back over members that the view has worked out.
Value as_scripted(const Record& record, Value view);
// The same for a whole answer, in each place where the operation shows just this record.
void show_scripted(const Record& record, const OperationModel& operation, Value& answer);

}  // namespace squall
