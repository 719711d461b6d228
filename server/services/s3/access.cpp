// What a bucket's policy and ACLs let another account do.
#include <algorithm>

#include "auth/needs.hpp"
#include "auth/principal.hpp"
#include "base/json.hpp"
#include "services/s3/s3.hpp"

namespace squall::s3 {
namespace {

struct GrantedAction {
  std::string_view action;
  std::string_view permission;
  bool by_object = false;  // the object's ACL grants it, and not the bucket's
};

constexpr GrantedAction granted_actions[] = {
    {"s3:ListBucket", "READ"},
    {"s3:ListBucketVersions", "READ"},
    {"s3:PutObject", "WRITE"},
    {"s3:DeleteObject", "WRITE"},
    {"s3:AbortMultipartUpload", "WRITE"},
    {"s3:GetBucketAcl", "READ_ACP"},
    {"s3:PutBucketAcl", "WRITE_ACP"},
    {"s3:GetObject", "READ", true},
    {"s3:GetObjectVersion", "READ", true},
    {"s3:GetObjectAcl", "READ_ACP", true},
    {"s3:GetObjectVersionAcl", "READ_ACP", true},
    {"s3:PutObjectAcl", "WRITE_ACP", true},
    {"s3:PutObjectVersionAcl", "WRITE_ACP", true},
};

Value object_grants(const Call& call, const Record& bucket, const Reached& reached) {
  const Record* stored = call.find(objects, concat(bucket.id, '/', reached.key));
  if (stored == nullptr) return {};
  const Value& versions = (*stored)["versions"];
  const Value& id = reached.version_id;
  return versions.at(id.is_null() ? 0 : index_of_version(versions, id))["acl"];
}

bool is_granted_by_acl(const Call& call, const Record& bucket, const Reached& reached,
                       Text action) {
  const auto* granted = std::find_if(std::begin(granted_actions), std::end(granted_actions),
                                     [&](const auto& entry) { return entry.action == action; });
  if (granted == std::end(granted_actions) || acls_are_disabled(bucket)) return false;
  const Value own_id = owner_of(call.make(buckets, ""))["ID"];
  const bool heeds_groups = !bucket["PublicAccessBlockConfiguration"]["IgnorePublicAcls"].is_true();
  const Value grants = granted->by_object ? object_grants(call, bucket, reached) : bucket["acl"];
  return std::ranges::any_of(grants, [&](const Value& entry) {
    const Value& grantee = entry["Grantee"];
    return one_of(entry["Permission"], {granted->permission, "FULL_CONTROL"}) &&
           (grantee["ID"] == own_id || (heeds_groups && contains(grantee["URI"], "/global/")));
  });
}

bool is_open_to_caller(const Call& call, const Record& bucket, const Reached& reached) {
  const Need need = needs_of({*call.operation, call.scope, call.input, {}}).front();
  Access access = access_by_caller(call);
  access.action = reached.action.empty() ? need.action : reached.action;
  access.resource = reached.key.empty() ? bucket.arn : concat(bucket.arn, '/', reached.key);
  access.context.update(need.context);
  access.context.set("aws:ResourceAccount", bucket.scope.account);
  const Value policy = try_parse_json(bucket["Policy"]).value_or(Value());
  const Decision decision = evaluate_policy(policy, access).decision;
  if (decision != Decision::implicit_deny) return decision == Decision::allowed;
  return is_granted_by_acl(call, bucket, reached, access.action);
}

}  // namespace

const Record& expected_bucket(const Call& call, Text name) {
  const Record& bucket = call.get(buckets, name);
  const std::string& owner = bucket.scope.account;
  if (call.input["ExpectedBucketOwner"].value_or(owner) != owner) {
    throw ApiError("AccessDenied", "Access Denied", 403);
  }
  return bucket;
}

const Record& accessible_bucket(const Call& call, Text name, const Reached& reached) {
  const Record& bucket = expected_bucket(call, name);
  if (bucket.scope.account != call.scope.account && !is_open_to_caller(call, bucket, reached)) {
    throw ApiError("AccessDenied", "Access Denied", 403);
  }
  return bucket;
}

const Record& requested_bucket(const Call& call) {
  return accessible_bucket(call, call.input["Bucket"],
                           {.key = call.input["Key"].str(), .version_id = call.input["VersionId"]});
}

}  // namespace squall::s3
