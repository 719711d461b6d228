#pragma once

#include <string>

#include "services/sagemaker/family.hpp"

namespace squall::sagemaker {

// The resource of `family` that a request refers to by name or ARN. Null for an ARN of another
// account, such as AWS's public work teams and Marketplace algorithms.
const Record* referenced(const Call& call, const Family& family, Text name_or_arn);

// No registry is asked, so an image's digest follows from its name.
std::string image_digest(Text image);
// "repository:tag" as "repository@digest".
std::string resolved_image(Text image);

// "s3://bucket/prefix" and "rest", with one slash between them.
std::string s3_path(Text prefix, Text rest);

// "https://HOST.REGION.sagemaker.aws"
std::string service_url(const Call& call, Text host);
// The answer to a CreatePresigned…Url operation.
Value presigned(Call& call, const Record& record, Text url);

}  // namespace squall::sagemaker
