#include "engine/references.hpp"
#include "services/iam/entities.hpp"
#include "services/iam/policies.hpp"

namespace squall::iam {

const ResourceType groups{
    entity_traits("iam:Group", "group with name", [](const Call&, const Record&, const Record&) {
      return must_first("remove users from group");
    })};
const Kind group_kind{groups, "Group",           "GroupName",       "group",
                      "AGPA", "Group with name", "GroupsPerAccount"};

namespace {

const Reference group_of_user{{
    .from = {"iam:User"},
    .to = "iam:Group",
    .on_delete = OnDelete::block,
}};

Value create_group(Call& call) {
  return object({{"Group", call.put(new_entity(call, group_kind)).data}});
}

Value get_group(Call& call) {
  const Record& group = named(call, group_kind);
  const Value members = page_of(call, Call::linked_range(users, group), listed);
  return object({{"Group", group.data}, {"Users", members}});
}

Value list_groups_for_user(Call& call) {
  Value found = list();
  for (const Record& group : call.targets(groups, visible_user(call))) found.push(group.data);
  return object({{"Groups", found}});
}

Value add_user_to_group(Call& call) {
  const Record& group = named(call, group_kind);
  Record user = named(call, user_kind);
  user.link(group);
  check_quota(call, "GroupsPerUser", call.targets(groups, user).size());
  call.put(std::move(user));
  return {};
}

Value remove_user_from_group(Call& call) {
  const Record& group = named(call, group_kind);
  Record user = named(call, user_kind);
  user.unlink(group);
  call.put(std::move(user));
  return {};
}

Value delete_group(Call& call) {
  const Record& group = named(call, group_kind);
  call.erase(group);
  check_has_no_policies(group);
  return {};
}

const Operations group_operations{"iam",
                                  {{"CreateGroup", create_group},
                                   {"GetGroup", get_group},
                                   {"ListGroups", for_kind(group_kind, list_entities)},
                                   {"ListGroupsForUser", list_groups_for_user},
                                   {"UpdateGroup", for_kind(group_kind, move_entity)},
                                   {"AddUserToGroup", add_user_to_group},
                                   {"RemoveUserFromGroup", remove_user_from_group},
                                   {"DeleteGroup", delete_group}}};

}  // namespace
}  // namespace squall::iam
