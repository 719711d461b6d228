#include "services/elbv2/network.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "base/ip_network.hpp"
#include "services/elbv2/elbv2.hpp"

namespace squall::elbv2 {
namespace {

const Record* find_subnet(const Call& call, Text id) {
  return call.find(resource_type("ec2:Subnet"), id);
}

const Record* find_vpc_of(const Call& call, const Record& load_balancer) {
  return call.find(resource_type("ec2:VPC"), load_balancer["VpcId"]);
}

const Value* find_by_member(const Value& items, Text member, const Value& wanted) {
  const Value* found =
      std::ranges::find_if(items, [&](const Value& item) { return item[member] == wanted; });
  return found == items.end() ? nullptr : found;
}

Value mapped_addresses(const Call& call, const Record& load_balancer, const Value& mapping) {
  Value address = mapping.pick({"AllocationId", "PrivateIPv4Address", "IPv6Address"});
  if (address.empty()) return list();
  if (load_balancer["Type"] != "network") {
    throw invalid_configuration(
        concat("Addresses cannot be specified for load balancers with type '",
               load_balancer["Type"], "'"));
  }
  const bool internal = load_balancer["Scheme"] == "internal";
  if (const Value& id = mapping["AllocationId"]; !id.is_null()) {
    if (internal) {
      throw invalid_configuration(
          "Elastic IPs are not supported for load balancers with scheme 'internal'");
    }
    const Record* elastic = call.find(resource_type("ec2:EIP"), id);
    if (elastic == nullptr && !call.trusts(id)) {
      throw ApiError("AllocationIdNotFound", concat("The allocation ID '", id, "' does not exist"));
    }
    if (elastic != nullptr) address.set("IpAddress", (*elastic)["PublicIp"]);
  }
  if (const Value& text = mapping["PrivateIPv4Address"]; !text.is_null()) {
    if (!internal) {
      throw invalid_configuration(
          "Private IPv4 addresses are not supported for load balancers with scheme "
          "'internet-facing'");
    }
    if (!parse_ip_address(text)) {
      throw validation_error(concat("'", text, "' is not a valid IPv4 address"));
    }
  }
  return list({address});
}

// A subnet that is taken on trust keeps the zone that it had, or gets the first free one.
void place_trusted_subnets(const Call& call, const Value& before, Value& zones) {
  for (Value& zone : zones.edit_items()) {
    if (const Value* old = find_by_member(before, "SubnetId", zone["SubnetId"])) {
      zone.set_default("ZoneName", (*old)["ZoneName"]);
    }
  }
  for (std::size_t index = 0; index < zones.size(); ++index) {
    for (char letter = 'a'; letter <= 'z' && !zones.at(index).has("ZoneName"); ++letter) {
      const std::string name = concat(call.scope.region, letter);
      if (find_by_member(zones, "ZoneName", name) == nullptr) {
        zones.edit_at(index).set("ZoneName", name);
      }
    }
  }
}

void check_zones(const Record& load_balancer, const Value& zones) {
  if (load_balancer["Type"] == "application" && zones.size() < 2) {
    throw validation_error(
        "At least two subnets in two different Availability Zones must be specified");
  }
  for (const Value& zone : zones) {
    if (find_by_member(zones, "ZoneName", zone["ZoneName"]) != &zone) {
      throw invalid_configuration(
          "A load balancer cannot be attached to multiple subnets in the same Availability Zone");
    }
  }
  if (load_balancer["Type"] != "gateway") return;
  for (const Value& old : load_balancer["AvailabilityZones"]) {
    if (find_by_member(zones, "SubnetId", old["SubnetId"]) == nullptr) {
      throw validation_error("Subnet removal is not supported for Gateway Load Balancers");
    }
  }
}

void set_vpc(const Call& call, Record& load_balancer, const Value& zones) {
  for (const Value& zone : zones) {
    const Record* subnet = find_subnet(call, zone["SubnetId"]);
    if (subnet == nullptr) continue;
    if (load_balancer["vpc_known"].is_true() && load_balancer["VpcId"] != (*subnet)["VpcId"]) {
      throw invalid_configuration("The specified subnets must be in the same VPC");
    }
    load_balancer.data.set("VpcId", (*subnet)["VpcId"]).set("vpc_known", true);
  }
  const std::string made_up = hex_encode(sha256(zones.at(0)["SubnetId"])).substr(0, 16);
  load_balancer.data.set_default("VpcId", "vpc-0" + made_up);
  const Record* vpc = find_vpc_of(call, load_balancer);
  if (vpc != nullptr && load_balancer["Scheme"] == "internet-facing" &&
      !call.any(resource_type("ec2:InternetGateway"), *vpc)) {
    throw ApiError("InvalidSubnet", concat("VPC ", vpc->id, " has no internet gateway"));
  }
}

Value create_interface(Call& call, const Record& load_balancer, const Value& zone) {
  const Value& address = zone["LoadBalancerAddresses"].at(0);
  const std::string& arn = load_balancer.arn;
  const Value created = call.invoke("ec2:CreateNetworkInterface",
                                    object({{"SubnetId", zone["SubnetId"]},
                                            {"Description", "ELB " + arn.substr(arn.find('/') + 1)},
                                            {"PrivateIpAddress", address["PrivateIPv4Address"]}}));
  const Value& id = created["NetworkInterface"]["NetworkInterfaceId"];
  if (call.find(resource_type("ec2:EIP"), address["AllocationId"]) != nullptr) {
    call.invoke("ec2:AssociateAddress", object({{"AllocationId", address["AllocationId"]},
                                                {"NetworkInterfaceId", id},
                                                {"AllowReassociation", false}}));
  }
  return id;
}

// EC2 lets nobody change an interface while a service has it attached.
void detach_interface(Call& call, const Value& id) {
  Record interface = call.get(resource_type("ec2:NetworkInterface"), id);
  interface.data.erase("Attachment");
  call.put(interface);
}

void attach_interface(Call& call, const Record& load_balancer, const Value& id) {
  detach_interface(call, id);
  const Value groups = load_balancer["SecurityGroups"].value_or(list());
  call.invoke("ec2:ModifyNetworkInterfaceAttribute",
              object({{"NetworkInterfaceId", id}, {"Groups", groups}}));
  Record interface = call.get(resource_type("ec2:NetworkInterface"), id);
  const bool application = load_balancer["Type"] == "application";
  const Value attachment = object({{"AttachmentId", replace_all(id, "eni-", "ela-attach-")},
                                   {"InstanceOwnerId", application ? "amazon-elb" : "amazon-aws"},
                                   {"DeviceIndex", 1},
                                   {"DeleteOnTermination", false},
                                   {"Status", "attached"}});
  interface.data.update(object({
      {"Status", "in-use"},
      {"RequesterId", "amazon-elb"},
      {"RequesterManaged", true},
      {"InterfaceType",
       application ? "interface" : concat(load_balancer["Type"], "_load_balancer")},
      {"Attachment", attachment},
  }));
  call.put(interface);
}

void delete_interface(Call& call, const Value& id) {
  detach_interface(call, id);
  call.invoke("ec2:DeleteNetworkInterface", object({{"NetworkInterfaceId", id}}));
}

Value create_interface_or_refuse(Call& call, const Record& load_balancer, const Value& zone) {
  try {
    return create_interface(call, load_balancer, zone);
  } catch (const ApiError& error) {
    const bool taken = one_of(error.code, {"Resource.AlreadyAssociated", "InvalidIPAddress.InUse"});
    throw ApiError(taken ? "ResourceInUse" : "InvalidSubnet", error.message);
  }
}

}  // namespace

Value requested_mappings(const Value& input) {
  if (!input["Subnets"].empty() && !input["SubnetMappings"].empty()) {
    throw validation_error("Subnets and subnet mappings cannot be specified at the same time");
  }
  Value mappings = input["SubnetMappings"];
  for (const Value& id : input["Subnets"]) mappings.push(object({{"SubnetId", id}}));
  if (mappings.empty()) throw validation_error("At least one subnet must be specified");
  return mappings;
}

void set_subnets(const Call& call, Record& load_balancer, const Value& mappings) {
  Value zones = list();
  for (const Value& mapping : mappings) {
    const Value& id = mapping["SubnetId"];
    const Record* subnet = find_subnet(call, id);
    if (subnet == nullptr && !(id.str().starts_with("subnet-") && call.trusts(id))) {
      throw ApiError("SubnetNotFound", concat("The subnet ID '", id, "' is not valid"));
    }
    Value zone =
        object({{"SubnetId", id},
                {"LoadBalancerAddresses", mapped_addresses(call, load_balancer, mapping)}});
    if (subnet != nullptr) zone.set("ZoneName", (*subnet)["AvailabilityZone"]);
    if (const Value& prefix = mapping["SourceNatIpv6Prefix"]; parse_cidr(prefix)) {
      zone.set("SourceNatIpv6Prefixes", list({prefix}));
    }
    zones.push(zone);
  }
  place_trusted_subnets(call, load_balancer["AvailabilityZones"], zones);
  check_zones(load_balancer, zones);
  set_vpc(call, load_balancer, zones);
  load_balancer.data.set("AvailabilityZones", zones);
}

// An Application Load Balancer that is given no group gets its VPC's default one.
void set_security_groups(const Call& call, Record& load_balancer, const Value& group_ids) {
  const ResourceType& groups = resource_type("ec2:SecurityGroup");
  if (group_ids.empty()) {
    const Record* fallback = call.find_named(groups, concat(load_balancer["VpcId"], "/default"));
    if (fallback != nullptr && load_balancer["Type"] == "application") {
      load_balancer.data.set("SecurityGroups", list({fallback->id}));
    }
    return;
  }
  if (load_balancer["Type"] == "gateway") {
    throw invalid_configuration(
        "Security groups are not supported for load balancers with type 'gateway'");
  }
  if (group_ids.size() > 5) {
    throw invalid_configuration("A load balancer cannot have more than 5 security groups");
  }
  for (const Value& id : group_ids) {
    const Record* group = call.find(groups, id);
    if (group == nullptr) {
      if (id.str().starts_with("sg-") && call.trusts(id)) continue;
      throw ApiError("InvalidSecurityGroup", concat("Security group '", id, "' is not valid"));
    }
    if (!load_balancer["vpc_known"].is_true()) load_balancer.data.set("VpcId", (*group)["VpcId"]);
    if ((*group)["VpcId"] != load_balancer["VpcId"]) {
      throw invalid_configuration("One or more security groups are invalid");
    }
  }
  load_balancer.data.set("SecurityGroups", group_ids);
}

void check_address_type(const Call& call, const Record& load_balancer) {
  const Value& type = load_balancer["IpAddressType"];
  if (type == "dualstack-without-public-ipv4" &&
      (load_balancer["Type"] != "application" || load_balancer["Scheme"] == "internal")) {
    throw invalid_configuration(
        concat("IP address type '", type,
               "' is only supported for internet-facing application load balancers"));
  }
  if (load_balancer["EnablePrefixForIpv6SourceNat"] == "on" &&
      (load_balancer["Type"] != "network" || type != "dualstack")) {
    throw invalid_configuration(
        "A prefix for IPv6 source NAT is only supported for dualstack network load balancers");
  }
  if (type == "ipv4") return;
  for (const Value& zone : load_balancer["AvailabilityZones"]) {
    const Record* subnet = find_subnet(call, zone["SubnetId"]);
    if (subnet != nullptr && (*subnet)["Ipv6CidrBlockAssociationSet"].empty()) {
      throw validation_error("You must specify subnets with an associated IPv6 CIDR block.");
    }
  }
}

void update_interfaces(Call& call, Record& load_balancer) {
  const Value zones = load_balancer["AvailabilityZones"];
  Value by_subnet = object();
  for (const auto& [subnet, id] : load_balancer["interfaces"].members()) {
    if (find_by_member(zones, "SubnetId", subnet) == nullptr) {
      delete_interface(call, id);
    } else {
      by_subnet.set(subnet, id);
    }
  }
  for (const Value& zone : zones) {
    const Value& subnet = zone["SubnetId"];
    if (find_subnet(call, subnet) == nullptr) continue;
    if (!by_subnet.has(subnet)) {
      by_subnet.set(subnet, create_interface_or_refuse(call, load_balancer, zone));
    }
    attach_interface(call, load_balancer, by_subnet[subnet]);
  }
  load_balancer.data.set("interfaces", by_subnet);
  // Links hold the groups even where every subnet is taken on trust.
  const ResourceType& groups = resource_type("ec2:SecurityGroup");
  load_balancer.unlink_all(groups);
  for (const Value& id : load_balancer["SecurityGroups"]) {
    if (const Record* group = call.find(groups, id)) load_balancer.link(*group);
  }
}

void delete_interfaces(Call& call, const Record& load_balancer) {
  for (const Member& entry : load_balancer["interfaces"].members()) {
    delete_interface(call, entry.value);
  }
}

}  // namespace squall::elbv2
