#include "services/s3/files.hpp"

namespace squall::s3 {

Value read_file(Call& call, const Reference& reference, Text bucket, Text key,
                const Value& version_id) {
  const std::string uri = concat("s3://", bucket, '/', key);
  const Record* file = reference.find(call, uri);
  if (file != nullptr && (*file)["versions"].at(0)["unknown_contents"].is_true()) return {};
  const Value request = object({{"Bucket", bucket}, {"Key", key}, {"VersionId", version_id}});
  try {
    return call.invoke("s3:GetObject", request)["Body"].value_or("");
  } catch (const ApiError& error) {
    const ApiError refusal = reference.missing(call, uri);
    throw ApiError(refusal.code, concat(refusal.message, ' ', error.message));
  }
}

}  // namespace squall::s3
