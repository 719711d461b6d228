#include "admin/admin.hpp"

#include "base/arn.hpp"
#include "base/json.hpp"
#include "base/text.hpp"

namespace squall {
namespace {

constexpr std::string_view admin_prefix = "/_squall";
constexpr std::string_view moto_reset = "/moto-api/reset";

std::vector<const AdminRoute*>& admin_routes() {
  static std::vector<const AdminRoute*> routes;
  return routes;
}

const AdminRoute& find_route(const HttpRequest& request) {
  const std::string_view path = request.path();
  const std::string_view name =
      path == moto_reset ? "reset" : path.substr(std::min(path.size(), admin_prefix.size() + 1));
  const std::string_view method = request.method == "HEAD" ? Text("GET") : request.method;
  std::vector<std::string> names;
  std::vector<std::string> methods;
  for (const AdminRoute* route : admin_routes()) {
    if (route->name == name && route->method == method) return *route;
    if (route->name == name) methods.push_back(route->method);
    names.push_back(route->name);
  }
  if (!methods.empty()) {
    throw ApiError("MethodNotAllowed",
                   concat(path, " takes ", join(methods, " or "), ", not ", method, "."), 405);
  }
  throw ApiError("NotFound", concat("There is no route \"", name, "\".", did_you_mean(name, names)),
                 404);
}

// A mistyped `account` must not widen a reset to every account.
std::string account_in(const Value& query) {
  for (const Member& parameter : query.members()) {
    if (parameter.key != "account" && !nearest_word(parameter.key, {"account"}).empty()) {
      throw ApiError(
          "BadRequest",
          concat("There is no parameter \"", parameter.key, "\". Did you mean \"account\"?"), 400);
    }
  }
  if (query.has("account") && !is_account_id(query["account"])) {
    throw ApiError("BadRequest",
                   concat("account must be 12 digits, not \"", query["account"], "\"."), 400);
  }
  return query["account"].str();
}

}  // namespace

AdminRoute::AdminRoute(std::string http_method, std::string route_name,
                       std::function<HttpResponse(const AdminCall&)> route_handler)
    : method(std::move(http_method)),
      name(std::move(route_name)),
      handler(std::move(route_handler)) {
  admin_routes().push_back(this);
}

bool is_admin_request(const HttpRequest& request) {
  const std::string_view path = request.path();
  if (!path.starts_with(admin_prefix)) return path == moto_reset;
  return path.size() == admin_prefix.size() || path[admin_prefix.size()] == '/';
}

HttpResponse serve_admin(const AdminHost& host, const HttpRequest& request) {
  try {
    const AdminRoute& route = find_route(request);
    const Value query = request.query();
    return route.handler({host, request, query, account_in(query)});
  } catch (const ApiError& error) {
    return json_response(object({{"error", error.message}}), error.status);
  } catch (const ScenarioError& error) {
    Value mistakes = list();
    for (const auto& [place, message] : error.mistakes) {
      mistakes.push(object({{"line", place.line}, {"column", place.column}, {"message", message}}));
    }
    return json_response(object({{"error", error.what()}, {"mistakes", mistakes}}), 400);
  }
}

HttpResponse json_response(const Value& body, int status) {
  return {status,
          {{"Content-Type", "application/json"},
           {"X-Content-Type-Options", "nosniff"},
           {"Cache-Control", "no-store"}},
          to_json(body) + "\n"};
}

}  // namespace squall
