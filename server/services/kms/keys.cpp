// KMS has no operations here. Its keys are those that a scenario declares, and AWS's own.
#include "base/arn.hpp"
#include "engine/existing.hpp"

namespace squall::kms {
namespace {

// The id is a key's, or "alias/NAME".
const ResourceType keys{{.name = "kms:Key"}};

std::string key_id_in(Text name) {
  const auto arn = parse_arn(name);
  if (!arn || arn->service != "kms") return std::string(name);
  return arn->resource.starts_with("key/") ? arn->resource.substr(4) : arn->resource;
}

const Declarable declared_key{{
    .key = "kms_key",
    .type = keys,
    .form = R"((arn:[\w-]+:kms:[a-z\d-]+:\d{12}:(key/|(?=alias/)))?(alias/[\w/-]+|[\w-]+))",
    .example = "alias/storage",
    .telltale = R"(arn:[\w-]+:kms:[a-z\d-]+:\d{12}:(key/[\w-]+|alias/(?!aws/)[\w/-]+))",
    .built_in = R"((arn:[\w-]+:kms:[a-z\d-]+:\d{12}:)?alias/aws/[\w-]+)",
    .id_in = key_id_in,
    .make = [](Call& call, Text name, const Value&) { call.put(call.make(keys, key_id_in(name))); },
}};

}  // namespace
}  // namespace squall::kms
