#include "engine/tags.hpp"

#include "services/wafv2/entity.hpp"
#include "services/wafv2/errors.hpp"

namespace squall::wafv2 {
namespace {

const Record& get_taggable(const Call& call) {
  const Value& arn = call.input["ResourceARN"];
  for (const EntityType* type : {&web_acls, &rule_groups, &ip_sets, &regex_sets}) {
    if (glob_match(concat("arn:*:wafv2:*/", type->arn_kind, "/*/*"), arn)) {
      return get_entity(call, *type, arn);
    }
  }
  throw invalid_arn("RESOURCE_ARN", arn);
}

// Tags are outside the lock: changing them leaves the token as it is.
Value tag_resource(Call& call) {
  Record entity = get_taggable(call);
  add_tags(entity, call.input["Tags"]);
  call.put(std::move(entity));
  return {};
}

Value untag_resource(Call& call) {
  Record entity = get_taggable(call);
  remove_tags(entity, call.input["TagKeys"]);
  call.put(std::move(entity));
  return {};
}

Value list_tags_for_resource(Call& call) {
  const Record& entity = get_taggable(call);
  return object({{"TagInfoForResource",
                  object({{"ResourceARN", entity.arn}, {"TagList", tag_list(entity)}})}});
}

const Operations tag_operations{"wafv2",
                                {{"TagResource", tag_resource},
                                 {"UntagResource", untag_resource},
                                 {"ListTagsForResource", list_tags_for_resource}}};

}  // namespace
}  // namespace squall::wafv2
