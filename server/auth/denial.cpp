#include "auth/denial.hpp"

#include "base/arn.hpp"
#include "base/encoding.hpp"
#include "base/json.hpp"
#include "protocol/model.hpp"

namespace squall {
namespace {

// IAM names an entity that already exists by its kind and name.
std::string resource_in_iam_words(const Access& access) {
  const auto arn = parse_arn(access.resource);
  const std::string name = after_last(access.action, ':');
  if (!arn || name.starts_with("Create") || name == "PassRole") return access.resource;
  const std::string kind = arn->resource.substr(0, arn->resource.find('/'));
  if (kind == "policy") return "policy " + access.resource;
  if (!one_of(kind, {"role", "user", "group", "instance-profile"})) return access.resource;
  return concat(replace_all(kind, "-", " "), " ", after_last(arn->resource, '/'));
}

std::string resource_clause(Text service, const Access& access) {
  if (access.resource == "*") return "";
  if (service == "s3") return concat(" on resource: \"", access.resource, "\"");
  return " on resource: " + (service == "iam" ? resource_in_iam_words(access) : access.resource);
}

std::string reason_clause(const Access& access, const Ruling& ruling) {
  // STS does not say whether it was the role or the caller's policies.
  if (access.action == "sts:AssumeRole" && ruling.decision != Decision::explicit_deny) return "";
  if (ruling.decision == Decision::explicit_deny) {
    const bool takes_an = ruling.policy_kind.starts_with('i');
    return concat(" with an explicit deny in ", takes_an ? "an " : "a ", ruling.policy_kind);
  }
  return concat(" because no ", ruling.policy_kind, " allows the ", access.action, " action");
}

// What sts:DecodeAuthorizationMessage gives back.
std::string encoded_details(const Principal& principal, const Access& access,
                            const Ruling& ruling) {
  const Value who = object({{"id", principal.user_id}, {"arn", principal.arn}});
  const Value context =
      object({{"principal", who}, {"action", access.action}, {"resource", access.resource}});
  return base64_encode(to_json(object({{"allowed", false},
                                       {"explicitDeny", ruling.decision == Decision::explicit_deny},
                                       {"context", context}})));
}

bool speaks_json(const OperationModel& operation) {
  const Protocol protocol = operation.service->protocol;
  return protocol == Protocol::json_1_0 || protocol == Protocol::json_1_1;
}

}  // namespace

ApiError denial(const Call& call, const Access& access, const Ruling& ruling) {
  const ServiceModel& service = *call.operation->service;
  std::string message =
      concat("User: ", call.principal().arn, " is not authorized to perform: ", access.action,
             resource_clause(service.name, access), reason_clause(access, ruling));
  if (service.name == "ec2") {
    message = concat("You are not authorized to perform this operation. ", message,
                     ". Encoded authorization failure message: ",
                     encoded_details(call.principal(), access, ruling));
  }
  if (service.name == "organizations") {
    message = "You don't have permissions to access this resource.";
  }
  return {service.access_denied->code, message, service.access_denied->status};
}

ApiError invalid_key_error(const OperationModel& operation) {
  const std::string& prefix = operation.service->iam_prefix;
  if (prefix == "s3") {
    return {"InvalidAccessKeyId",
            "The AWS Access Key Id you provided does not exist in our records."};
  }
  if (prefix == "ec2") {
    return {"AuthFailure", "AWS was not able to validate the provided access credentials"};
  }
  return {speaks_json(operation) ? "UnrecognizedClientException" : "InvalidClientTokenId",
          "The security token included in the request is invalid."};
}

ApiError expired_key_error(const OperationModel& operation) {
  const std::string& prefix = operation.service->iam_prefix;
  if (prefix == "s3") return {"ExpiredToken", "The provided token has expired."};
  if (prefix == "ec2") return {"RequestExpired", "Request has expired.", 400};
  const std::string message = "The security token included in the request is expired";
  if (speaks_json(operation)) return {"ExpiredTokenException", message, 400};
  return {"ExpiredToken", message, 403};
}

}  // namespace squall
