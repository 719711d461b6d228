#pragma once

#include "engine/service.hpp"

namespace squall::acm {

// The id is the ARN.
extern const ResourceType certificates;

// What the request's CertificateArn names.
const Record& requested_certificate(const Call& call);

// A certificate that is not stored yet, with the request's tags.
Record new_certificate(Call& call, Text domain);

// Whether every domain of a request is now validated. Never, if a scenario scripts the request.
bool has_passed_validation(const Call& call, const Record& certificate);

// Fills in what a requested certificate gains when it is issued.
void issue(const Call& call, Record& certificate);

}  // namespace squall::acm
