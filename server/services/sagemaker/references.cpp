#include "services/sagemaker/references.hpp"

#include "base/arn.hpp"
#include "base/encoding.hpp"
#include "protocol/model.hpp"

namespace squall::sagemaker {
namespace {

// The model's shape names say what a string refers to, whatever its member is called.
void check_reference(const Call& call, Text shape, const Value& id) {
  if (shape == "RoleArn" && call.find_arn(id) == nullptr && !call.trusts(id)) {
    throw invalid(concat("Could not assume role ", id,
                         ". Please ensure that the role exists and allows principal "
                         "'sagemaker.amazonaws.com' to assume the role."));
  }
  for (const std::string_view kind : {"VPC", "Subnet", "SecurityGroup"}) {
    if (!lower(shape).ends_with(lower(kind) + "id")) continue;
    if (call.find(resource_type(concat("ec2:", kind)), id) == nullptr && !call.trusts(id)) {
      throw invalid(concat("The ", kind, " ID '", id, "' does not exist."));
    }
  }
}

void check_references_in(const Call& call, const Shape& shape, const Value& value) {
  if (shape.type == Shape::Type::string) {
    if (!value.empty()) check_reference(call, shape.name, value);
  } else if (shape.type == Shape::Type::list) {
    for (const Value& item : value) check_references_in(call, *shape.element.shape, item);
  } else if (shape.type == Shape::Type::structure) {
    for (const auto& [name, member] : value.members()) {
      if (const ShapeMember* known = shape.member(name)) {
        check_references_in(call, *known->shape, member);
      }
    }
  }
}

}  // namespace

void check_references(const Call& call) {
  check_references_in(call, *call.operation->input, call.input);
}

const Record* referenced(const Call& call, const Family& family, Text name_or_arn) {
  const auto arn = parse_arn(name_or_arn);
  if (name_or_arn.empty() || (arn && arn->account != call.scope.account)) return nullptr;
  const Record* record = arn ? call.find_arn(family, name_or_arn) : call.find(family, name_or_arn);
  if (record == nullptr) throw invalid(family.not_found(call, name_or_arn).message);
  return record;
}

std::string image_digest(Text image) {
  if (contains(image, "@")) return after_last(image, '@');
  return "sha256:" + hex_encode(sha256(image));
}

std::string resolved_image(Text image) {
  const std::size_t last_part = image.rfind('/') + 1;
  return concat(image.substr(0, image.find_first_of(":@", last_part)), '@', image_digest(image));
}

std::string s3_path(Text prefix, Text rest) {
  return concat(prefix, prefix.ends_with('/') ? "" : "/", rest);
}

std::string service_url(const Call& call, Text host) {
  return concat("https://", host, '.', call.scope.region, ".sagemaker.aws");
}

Value presigned(Call& call, const Record& record, Text url) {
  const std::string token = call.new_id(*record.type, record.id + "/url", 64, alphabet::hex);
  return object({{"AuthorizedUrl", concat(url, "/auth?token=", token)}});
}

}  // namespace squall::sagemaker
