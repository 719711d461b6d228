#pragma once

#include "engine/call.hpp"

// What other files need to know of the things attached to a web ACL.
namespace squall::wafv2 {

extern const ResourceType associations;
extern const ResourceType logging_configurations;

// Where client applications load a WAF script from. `script` is "sdk" or "captcha-sdk".
std::string integration_url(const Call& call, Text scope, Text script);

}  // namespace squall::wafv2
