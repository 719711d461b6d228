#pragma once

#include <functional>
#include <string>

#include "pipeline/emulator.hpp"

namespace squall {

// What the admin API needs to know of the server around it.
struct AdminHost {
  Emulator& emulator;
  std::function<std::string()> ca_certificate;
};

bool is_admin_request(const HttpRequest& request);
HttpResponse serve_admin(const AdminHost& host, const HttpRequest& request);

struct AdminCall {
  const AdminHost& host;
  const HttpRequest& request;
  Value query;
  std::string account;  // "": all
};

// Declared at namespace scope, beside its handler. A handler refuses by throwing ApiError.
struct AdminRoute {
  AdminRoute(std::string http_method, std::string route_name,
             std::function<HttpResponse(const AdminCall&)> route_handler);

  std::string method;
  std::string name;  // below /_squall/
  std::function<HttpResponse(const AdminCall&)> handler;
};

HttpResponse json_response(const Value& body, int status = 200);

}  // namespace squall
