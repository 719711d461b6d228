#include "base/encoding.hpp"
#include "base/text.hpp"
#include "protocol/addressing.hpp"
#include "protocol/form.hpp"
#include "protocol/rest_route.hpp"
#include "protocol/scalar.hpp"
#include "protocol/wire.hpp"

namespace squall {
namespace {

const ServiceName* service_with(std::string ServiceName::*field, std::string_view wanted) {
  if (wanted.empty()) return nullptr;
  for (const ServiceName& service : service_names()) {
    if (service.*field == wanted) return &service;
  }
  return nullptr;
}

bool speaks_query(const ServiceName& service) {
  return service.protocol == Protocol::query || service.protocol == Protocol::ec2_query;
}

class Router {
 public:
  Router(const HttpRequest& request, std::string_view signed_for, Route& route)
      : request_(request),
        route_(route),
        named_(signed_for.empty() ? service_in_host(request) : signed_for),
        service_(service_with(
            signed_for.empty() ? &ServiceName::host_label : &ServiceName::signing_name, named_)) {}

  void run() {
    const std::string_view target = request_.header("X-Amz-Target");
    if (!target.empty()) return by_target(target);
    if (service_ && service_->protocol == Protocol::rest_xml) return by_path();
    // At a plain endpoint an unsigned upload to S3 may hold anything, a form included.
    const bool may_be_form = service_ || (request_.path() == "/" && request_.method != "PUT");
    const std::string_view action = may_be_form ? form_field("Action") : "";
    if (!action.empty() || (service_ && speaks_query(*service_))) return by_action(action);
    if (named_.empty()) return by_path();
    route_.protocol = named_ == "cloudfront" ? Protocol::query : Protocol::json_1_1;
    give_up(service_ ? Text(service_->name) : Text(named_), method_and_path());
  }

 private:
  std::string_view form_field(std::string_view name) const {
    const auto in_query = find_field(query_of(request_.target), name);
    return in_query ? *in_query : find_field(request_.body, name).value_or("");
  }

  std::string method_and_path() const { return concat(request_.method, ' ', request_.path()); }

  void give_up(Text service, Text operation) {
    route_.unknown_call = without_control_characters(
        excerpt(concat(service.empty() ? Text("unknown") : service, ':', operation)));
  }

  void settle(const ServiceName& service, Text operation) {
    route_.protocol = service.protocol;
    route_.operation = find_service(service.name)->operation(operation);
    if (!route_.operation) give_up(service.name, operation);
  }

  // "AWSWAF_20190729.GetWebACL"
  void by_target(std::string_view target) {
    const std::size_t dot = target.rfind('.');
    const std::string_view prefix = target.substr(0, dot);
    const std::string_view operation = target.substr(dot + 1);
    if (const ServiceName* service = service_with(&ServiceName::target_prefix, prefix)) {
      return settle(*service, operation);
    }
    const bool is_1_0 = contains(request_.header("Content-Type"), "json-1.0");
    route_.protocol = is_1_0 ? Protocol::json_1_0 : Protocol::json_1_1;
    give_up(named_.empty() ? prefix : named_, operation);
  }

  void by_action(std::string_view action) {
    const std::string_view version = form_field("Version");
    const ServiceName* service = named_.empty() ? unsigned_service(action, version) : service_;
    route_.protocol = Protocol::query;
    if (!service || !speaks_query(*service)) return give_up(named_, action);
    // Classic load balancers share ELBv2's host and signing name, and many of its actions' names.
    if (service->name == "elbv2" && version == "2012-06-01") return give_up("elb", action);
    settle(*service, action.empty() ? "(no Action)" : action);
  }

  static const ServiceName* unsigned_service(std::string_view action, std::string_view version) {
    for (const ServiceName& service : service_names()) {
      if (!speaks_query(service)) continue;
      if (version.empty() ? find_service(service.name)->operation(action) != nullptr
                          : service.api_version == version) {
        return &service;
      }
    }
    return nullptr;
  }

  void by_path() {
    const std::string_view path = request_.path();
    std::string_view name = service_ ? Text(service_->name) : Text("s3");
    if (!service_ && path.starts_with("/2013-04-01/")) name = "route53";
    // S3 Control signs as S3.
    const bool names_account = !request_.header("x-amz-account-id").empty();
    if (name == "s3" && names_account && path.starts_with("/v20180820/")) name = "s3control";

    route_.operation = match_rest_operation(*find_service(name), request_);
    // With no operation to go by, the REST-XML codec words an error as S3 does. The others wrap
    // theirs as the query protocol does.
    route_.protocol = route_.operation || name == "s3" ? Protocol::rest_xml : Protocol::query;
    if (!route_.operation) give_up(name, method_and_path());
  }

  const HttpRequest& request_;
  Route& route_;
  std::string_view named_;      // the service, as the signature or else the host names it
  const ServiceName* service_;  // null if that is none of ours
};

}  // namespace

Route route_request(const HttpRequest& request) {
  SignatureScope scope = signature_scope(request);
  Route route;
  route.access_key = std::move(scope.access_key);
  route.region = std::move(scope.region);
  if (route.region.empty()) route.region = region_in_host(request);
  Router(request, scope.service, route).run();
  return route;
}

}  // namespace squall
