#pragma once

#include "protocol/http_message.hpp"

namespace squall {

// SDKs upload to S3 in chunks of their own, within whatever framing HTTP has.
bool is_aws_chunked(const HttpRequest& request);

// The same upload in one piece, with its trailers as headers. Throws MalformedRequest.
HttpRequest without_aws_chunks(const HttpRequest& request);

}  // namespace squall
