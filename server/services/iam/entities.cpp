#include "services/iam/entities.hpp"

#include <algorithm>

#include "base/arn.hpp"
#include "engine/tags.hpp"

namespace squall::iam {
namespace {

void place_entity(const Call& call, const Kind& kind, Record& entity, Text name, Text path) {
  entity.id = name;
  entity.arn = call.global_arn("iam", concat(kind.arn_word, path, name));
  entity.data.set("Path", path).set(kind.name_member, name).set("Arn", entity.arn);
}

ApiError name_taken(const Kind& kind, Text name) {
  if (&kind == &policy_kind) {
    return already_exists(
        concat("A policy called ", name, " already exists. Duplicate names are not allowed."));
  }
  return already_exists(concat(kind.title, " ", name, " already exists."));
}

std::string requested_user_name(const Call& call) {
  if (call.input.has("UserName")) return call.input["UserName"].str();
  const auto caller = parse_arn(call.principal().arn);
  if (!caller || !caller->resource.starts_with("user/")) {
    throw validation_error("Must specify userName when calling with non-User credentials");
  }
  return after_last(caller->resource, '/');
}

}  // namespace

ResourceTraits entity_traits(const char* name, const char* what,
                             decltype(ResourceTraits::in_use) in_use) {
  return {.name = name,
          .reach = Reach::account,
          .ignore_case = true,
          .tags_ignore_case = one_of(name, {"iam:User", "iam:Role"}),
          .sort_by_id = true,
          .not_found = cannot_be_found(what),
          .in_use = std::move(in_use)};
}

Value date_now(const Call& call) {
  return to_timestamp(call.now() / one_second * one_second);
}

Value account_creation_date() {
  return to_timestamp(parse_instant("2020-01-01T00:00:00Z").value_or(0));
}

std::string new_unique_id(Call& call, const ResourceType& type, Text name, Text prefix) {
  return concat(prefix, call.new_id(type, name, 17, alphabet::base32_upper));
}

Record new_entity(Call& call, const Kind& kind) {
  Record entity =
      new_entity(call, kind, call.input[kind.name_member], call.input["Path"].value_or("/"));
  add_tags(entity, call.input["Tags"]);
  return entity;
}

Record new_entity(Call& call, const Kind& kind, Text name, Text path) {
  if (call.find(kind.type, name) != nullptr) throw name_taken(kind, name);
  check_quota(call, kind.quota, call.count(kind.type) + 1);
  Record entity = call.make(kind.type, name);
  place_entity(call, kind, entity, name, path);
  entity.data.set(concat(kind.noun, "Id"), new_unique_id(call, kind.type, name, kind.id_prefix));
  entity.data.set("CreateDate", date_now(call));
  return entity;
}

const Record& named(const Call& call, const Kind& kind) {
  return call.get(kind.type, call.input[kind.name_member]);
}

const Record& modifiable(const Call& call, const Kind& kind) {
  const Record& entity = named(call, kind);
  if (entity.data.has("linked_service")) {
    throw ApiError("UnmodifiableEntity",
                   concat("Cannot perform the operation on the protected role '", entity.id,
                          "' - this role is only modifiable by AWS"));
  }
  return entity;
}

Value move_entity(Call& call, const Kind& kind) {
  const Record& before = named(call, kind);
  const Value name = call.input[concat("New", kind.name_member)].value_or(before.id);
  if (!equal_ignoring_case(name, before.id) && call.find(kind.type, name) != nullptr) {
    throw name_taken(kind, name);
  }

  Record moved = before;
  place_entity(call, kind, moved, name, call.input["NewPath"].value_or(before["Path"]));
  const Record& after = call.move(before, std::move(moved));
  for (const ResourceType* type : resource_types()) {
    for (Record dependent : call.linked(*type, after)) {
      if (!dependent.data.has(kind.name_member)) continue;
      dependent.data.set(kind.name_member, name);
      call.put(std::move(dependent));
    }
  }
  return {};
}

bool is_under_prefix(const Call& call, Text path) {
  return path.starts_with(call.input["PathPrefix"].str());
}

Record visible_user(const Call& call) {
  const std::string name = requested_user_name(call);
  const Principal& caller = call.principal();
  const bool is_caller = caller.arn == call.global_arn("iam", concat("user/", name));
  if (caller.issued || !is_caller || call.find(users, name) != nullptr) return stored_user(call);

  Record user{.type = &users, .scope = call.scope};
  place_entity(call, user_kind, user, name, "/");
  user.data.set("UserId", caller.user_id).set("CreateDate", account_creation_date());
  return user;
}

const Record& stored_user(const Call& call) {
  return call.get(users, requested_user_name(call));
}

Value sorted_tags(const Record& record) {
  Value tags = tag_list(record);
  if (tags.size() < 2) return tags;
  const auto items = tags.edit_items();
  std::sort(items.begin(), items.end(), [](const Value& left, const Value& right) {
    return left["Key"].str() < right["Key"].str();
  });
  return tags;
}

Value with_tags(const Record& record) {
  if (record.tags.empty()) return record.data;
  return Value(record.data).set("Tags", sorted_tags(record));
}

Value listed(const Record& entity) {
  return entity.data.without({"PermissionsBoundary", "RoleLastUsed"});
}

Value list_entities(Call& call, const Kind& kind) {
  const Value found = page_of(call, call.range(kind.type), [&](const Record& entity) {
    return is_under_prefix(call, entity["Path"]) ? listed(entity) : Value();
  });
  return object({{concat(kind.noun, "s"), found}});
}

}  // namespace squall::iam
