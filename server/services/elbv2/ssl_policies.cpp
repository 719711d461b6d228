#include "services/elbv2/elbv2.hpp"

namespace squall::elbv2 {
namespace {

Value read_ssl_policies() {
  const Value table = read_table("ssl-policies.yaml");
  Value by_name;
  for (const Value& entry : table["policies"]) {
    Value ciphers = list();
    for (const auto& [cipher, family] : table["ciphers"].members()) {
      if (entry["families"].contains(family)) {
        ciphers.push(object({{"Name", cipher}, {"Priority", ciphers.size() + 1}}));
      }
    }
    for (const Value& suffix : entry["names"]) {
      const std::string name = concat("ELBSecurityPolicy-", suffix);
      by_name.set(name, object({{"Name", name},
                                {"SslProtocols", entry["protocols"]},
                                {"Ciphers", ciphers},
                                {"SupportedLoadBalancerTypes", list({"application", "network"})}}));
    }
  }
  return by_name;
}

const Value& ssl_policies() {
  static const Value policies = read_ssl_policies();
  return policies;
}

Value describe_ssl_policies(Call& call) {
  const Value& names = call.input["Names"];
  const Value& type = call.input["LoadBalancerType"];
  for (const Value& name : names) check_ssl_policy(name);
  Value found = list();
  for (const auto& [name, policy] : ssl_policies().members()) {
    if (!names.empty() && !names.contains(name)) continue;
    if (type.is_null() || policy["SupportedLoadBalancerTypes"].contains(type)) found.push(policy);
  }
  return object({{"SslPolicies", found}});
}

const Operations ssl_policy_operations{"elbv2", {{"DescribeSSLPolicies", describe_ssl_policies}}};

}  // namespace

void check_ssl_policy(Text name) {
  if (!ssl_policies().has(name)) {
    throw ApiError("SSLPolicyNotFound", concat("SSL policy '", name, "' not found"));
  }
}

}  // namespace squall::elbv2
