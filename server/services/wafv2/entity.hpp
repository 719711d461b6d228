#pragma once

#include "engine/service.hpp"

// What web ACLs, rule groups, IP sets and regex pattern sets share: each is named within a scope,
// addressed by name and id together, and guarded by a lock token.
namespace squall::wafv2 {

struct EntityType : ResourceType {
  EntityType(Text type_name, Text kind_in_arn);
  std::string arn_kind;  // "webacl"
};

extern const EntityType web_acls;
extern const EntityType rule_groups;
extern const EntityType ip_sets;
extern const EntityType regex_sets;

// The request's Scope. CLOUDFRONT is refused outside the partition's home region.
const std::string& scope_of(const Call& call);
std::string entity_arn(const Call& call, Text scope, Text kind, Text name, Text id);
// Refuses what is not the ARN of an entity of this type.
void check_entity_arn(const EntityType& type, Text arn);

// The entity that the request's Name, Id and Scope, or else its ARN, point at.
const Record& get_entity(const Call& call, const ResourceType& type);
const Record& get_entity(const Call& call, const EntityType& type, Text arn);
Value describe_entity(const Record& entity, Text member);
Value list_entities(const Call& call, const ResourceType& type, Text member);

// Both give a record that holds the request's members and is not stored yet. An update replaces
// all but the identity and the members in `kept`.
Record new_entity(Call& call, const EntityType& type);
Record updated_entity(Call& call, const EntityType& type,
                      std::initializer_list<std::string_view> kept = {});

// Store the record under a new lock token, and give the answer to a create or an update.
Value store_created(Call& call, Record entity);
Value store_updated(Call& call, Record entity);

void check_lock(const Record& entity, Text token);
// Refuses while a web ACL or rule group refers to the entity.
Value delete_entity(Call& call, const EntityType& type);

// The records whose Scope is the request's.
Value in_scope(const Call& call, const ResourceType& type, const Value& log_scope = {});

}  // namespace squall::wafv2
