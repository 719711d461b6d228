#include "base/json.hpp"
#include "services/sagemaker/family.hpp"

namespace squall::sagemaker {
namespace {

const Family package_groups{{.noun = "ModelPackageGroup",
                             .arn_type = "model-package-group",
                             .status = "ModelPackageGroupStatus",
                             .reason = "",
                             .names_caller = true,
                             .missing = validation("ModelPackageGroup {arn} does not exist."),
                             .duplicate = validation("Model Package Group already exists: {arn}"),
                             .guards = {{"delete", {"Completed", "Failed", "DeleteFailed"}}}}};

// Groups are shared through RAM, which is not emulated, so none comes from another account.
Value list_package_groups(Call& call) {
  const bool shared = call.input["CrossAccountFilterOption"] == "CrossAccount";
  return listing(call, shared ? Records() : call.list(package_groups), oldest_first,
                 "CrossAccountFilterOption");
}

const Record& policy_holder(const Call& call) {
  const Record* group = package_groups.find(call, call.input);
  if (group != nullptr) return *group;
  throw invalid(concat("Cannot find Model Package Group: ", call.input["ModelPackageGroupName"]));
}

Value put_package_group_policy(Call& call) {
  Record group = policy_holder(call);
  if (try_parse_json(call.input["ResourcePolicy"]).value_or(Value())["Statement"].empty()) {
    throw invalid("Invalid Policy: it must be a JSON document with at least one Statement.");
  }
  group.data.set("ResourcePolicy", call.input["ResourcePolicy"]);
  return call.put(std::move(group)).data;
}

Value get_package_group_policy(Call& call) {
  const Record& group = policy_holder(call);
  if (!group.data.has("ResourcePolicy")) {
    throw invalid(concat("Cannot find resource policy for: ", group.arn));
  }
  return group.data;
}

Value delete_package_group_policy(Call& call) {
  Record group = policy_holder(call);
  group.data = get_package_group_policy(call).without({"ResourcePolicy"});
  call.put(std::move(group));
  return {};
}

const Operations package_group_operations{
    "sagemaker",
    {{"CreateModelPackageGroup", creates(package_groups)},
     {"DescribeModelPackageGroup", describes(package_groups)},
     {"DeleteModelPackageGroup", deletes(package_groups)},
     {"ListModelPackageGroups", list_package_groups},
     {"PutModelPackageGroupPolicy", put_package_group_policy},
     {"GetModelPackageGroupPolicy", get_package_group_policy},
     {"DeleteModelPackageGroupPolicy", delete_package_group_policy}}};

}  // namespace
}  // namespace squall::sagemaker
