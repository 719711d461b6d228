#pragma once

#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "engine/call.hpp"

namespace squall {

// Handles the call, and gives of a listing the page that it asks for. Without `by_default`, a call
// that names no size gets all that is left.
Value dispatch_paged(Call& call, bool by_default);

// A record as an item of a listing; null if it is left out.
using ShowItem = std::function<Value(const Record&)>;

// The items of the range that are on the call's page, at the cost of that page alone. A listing
// with several parts calls this once for each, in the same order on every page, and must not add
// items in any other way. Without `show`, an item is its record's data.
Value page_of(const Call& call, const RecordRange& range, const ShowItem& show = nullptr);

// The same for records that are not stored. The walk is as Call::walk.
using RecordWalk = std::function<void(Text from, const RecordVisitor&)>;
Value page_of(const Call& call, const RecordWalk& walk, const ShowItem& show);

// The same for an order that the store does not keep. Positions are unique, and not empty.
using PlacedRecords = std::vector<std::pair<std::string, const Record*>>;
Value page_of(const Call& call, PlacedRecords records, bool backwards, const ShowItem& show);
// A position for that: by a text or a number, and then by age.
std::string position_by(const Value& key, const Record& record);

// How many items a listing that uses `page_of` has. It is counted for the first page only.
std::size_t total_of_listing(const Call& call, const std::function<std::size_t()>& count);

// Lets the listing that this call invokes next fill its page.
void lend_page(const Call& call);

}  // namespace squall
