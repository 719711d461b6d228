#pragma once

#include <string>

#include "engine/service.hpp"

namespace squall::route53 {

// A zone's id has no "/hostedzone/". A record set is linked to its zone.
extern const ResourceType hosted_zones;
extern const ResourceType record_sets;

ApiError invalid_input(const std::string& message);

// The id may come with its "/hostedzone/".
const Record& get_zone(const Call& call, Text id);

// As Route 53 stores a name: lower case, a final dot, and octal escapes for unusual characters.
std::string canonical_name(Text name);
bool is_valid_name(Text canonical);
// Route 53 lists names by their labels in reverse: "com.example.www.".
std::string sort_key(Text canonical);

// Starts a change, and gives its ChangeInfo.
Value submit_change(Call& call, const Record& zone, const Value& comment);

// The request's MaxItems, at most `most`, and less under a `page_size` rule.
std::size_t max_items(const Call& call, std::size_t most);

void create_apex_records(Call& call, const Record& zone);
void erase_record_set(Call& call, const Record& set);

}  // namespace squall::route53
