#pragma once

#include "protocol/http_message.hpp"
#include "protocol/model.hpp"

namespace squall {

// The operation whose method, path, query and required headers fit best; null if none does.
const OperationModel* match_rest_operation(const ServiceModel& service, const HttpRequest& request);

// What the path (and, for S3, the host) gives for the labels of the operation's URI, decoded.
Value uri_labels(const OperationModel& operation, const HttpRequest& request);

}  // namespace squall
