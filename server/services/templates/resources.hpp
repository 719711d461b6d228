#pragma once

#include "engine/call.hpp"

namespace squall::templates {

// A resource of a stack is {Type, Properties, id, name, tags, stack}, with the template's
// DeletionPolicy and UpdateReplacePolicy. `id` is what Ref gives, and `tags` maps keys to values.

// A stack's exports are kept as resources too, so that they are rolled back like the rest.
constexpr std::string_view export_type = "Export";

// Gives a new resource its name and id. `unique` is hex digits that no other resource has.
void identify(const Call& call, Value& resource, Text logical_id, Text unique);

// The properties that differ; and whether a change to one makes a new physical resource.
std::vector<std::string> changed_properties(const Value& before, const Value& after);
bool forces_replacement(Text type, Text property);

// These reach the emulated services, and throw their ApiError. Types that are not emulated are
// left alone. `before` is null for a resource that has just been created.
void create_resource(Call& call, const Value& resource);
void configure_resource(Call& call, const Value& resource, const Value& before);
void delete_resource(Call& call, const Value& resource);

// For Fn::GetAtt: null if the type has no such attribute.
Value attribute_of(const Call& call, const Value& resource, Text attribute);
// For Fn::ImportValue.
Value exported_value(const Call& call, Text name);

}  // namespace squall::templates
