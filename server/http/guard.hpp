#pragma once

#include <optional>
#include <string>
#include <vector>

#include "protocol/api_error.hpp"
#include "protocol/http_message.hpp"

namespace squall {

// Keeps web pages from driving a developer's server, directly or by rebinding their own name to it.
struct HostGuard {
  bool is_loopback = true;
  std::vector<std::string> allowed_hosts;  // each with the names below it

  std::optional<ApiError> refusal_of_admin(const HttpRequest& request) const;
  // A client of the proxy may name any host.
  std::optional<ApiError> refusal_of_call(const HttpRequest& request, bool is_proxied) const;

 private:
  bool is_own_host(const HttpRequest& request) const;
};

// For an answer that a browser could show: what S3 stores is not to run as the admin API's origin.
void forbid_active_content(HttpResponse& response);

}  // namespace squall
