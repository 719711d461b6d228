#pragma once

#include "engine/record.hpp"

namespace squall {

// Adds a list of {Key, Value}, under the TagRules of the record's service. Null adds nothing.
void add_tags(Record& record, const Value& tags);
void remove_tags(Record& record, const Value& keys);

// The record's tags as a list of {Key, Value}; empty if it has none.
Value tag_list(const Record& record);

}  // namespace squall
