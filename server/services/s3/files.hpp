#pragma once

#include "engine/references.hpp"

// For the services that read a file from a bucket.
namespace squall::s3 {

// Null for an object that a scenario declares, whose contents are not known. Throws the error of
// `reference`, which is to s3:Object, if the file cannot be read.
Value read_file(Call& call, const Reference& reference, Text bucket, Text key,
                const Value& version_id);

}  // namespace squall::s3
