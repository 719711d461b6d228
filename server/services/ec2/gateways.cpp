#include "services/ec2/managed_interfaces.hpp"
#include "services/ec2/resources.hpp"

namespace squall::ec2 {
namespace {

// The gateway gives up its interface, and with it its subnet and address, when it ends.
void enter_nat_gateway_state(Call& call, Record& gateway, const State& state) {
  if (!one_of(state.status, {"deleted", "failed"})) return;
  const Value& id = gateway["NatGatewayAddresses"].at(0)["NetworkInterfaceId"];
  delete_managed_interface(call, id);
  gateway.data.set_default("DeleteTime", call.timestamp());
  if (state.status == "failed") {
    gateway.data.set_default("FailureCode", gateway["failure_code"].value_or("InternalError"));
  }
}

}  // namespace

// An attached gateway is named for its VPC.
const ResourceType internet_gateways{{
    .name = "ec2:InternetGateway",
    .not_found = does_not_exist("InvalidInternetGatewayID.NotFound", "internetGateway ID"),
}};

const ResourceType nat_gateways{{
    .name = "ec2:NatGateway",
    .not_found = does_not_exist("NatGatewayNotFound", "NAT gateway"),
    .shown_in = {"DescribeNatGateways.NatGateways"},
    .status_path = "State",
    .reason_path = "FailureMessage",
    .status_shape = "NatGatewayState",
    .deleted_statuses = {"deleted"},
    .on_enter = enter_nat_gateway_state,
}};

namespace {

Value create_internet_gateway(Call& call) {
  Record gateway = new_resource(call, internet_gateways, "");
  gateway.data.set("Attachments", list());
  return object({{"InternetGateway", with_tags(call.put(gateway))}});
}

Value describe_internet_gateways(Call& call) {
  return list_resources(call, {internet_gateways,
                               "InternetGatewayIds",
                               "InternetGateways",
                               {{"attachment.state", "Attachments.State"},
                                {"attachment.vpc-id", "Attachments.VpcId"},
                                {"internet-gateway-id", "InternetGatewayId"},
                                {"owner-id", "OwnerId"}}});
}

Value attach_internet_gateway(Call& call) {
  Record gateway = call.get(internet_gateways, call.input["InternetGatewayId"]);
  const Value& vpc_id = call.input["VpcId"];
  if (!gateway.name.empty()) {
    throw ApiError(
        "Resource.AlreadyAssociated",
        concat("resource ", gateway.id, " is already attached to network ", gateway.name));
  }
  gateway.data.set("VpcId", in_vpc.get(call, vpc_id).id);
  erase_stand_in_gateway(call, vpc_id);
  if (call.find_named(internet_gateways, vpc_id) != nullptr) {
    throw invalid_value(concat("Network ", vpc_id, " already has an internet gateway attached"));
  }
  gateway.name = vpc_id.str();
  gateway.data.set("Attachments", list({object({{"State", "available"}, {"VpcId", vpc_id}})}));
  call.put(gateway);
  return {};
}

bool has_public_addresses(const Call& call, const Record& vpc) {
  for (const Record& interface : call.linked(network_interfaces, vpc)) {
    if (call.any(addresses, interface)) return true;
  }
  return false;
}

Value detach_internet_gateway(Call& call) {
  Record gateway = call.get(internet_gateways, call.input["InternetGatewayId"]);
  const Value& vpc_id = call.input["VpcId"];
  if (gateway["VpcId"] != vpc_id) {
    throw ApiError("Gateway.NotAttached",
                   concat("resource ", gateway.id, " is not attached to network ", vpc_id));
  }
  if (has_public_addresses(call, *call.target(vpcs, gateway))) {
    throw dependency_violation(concat("Network ", vpc_id,
                                      " has some mapped public address(es). Please unmap those "
                                      "public address(es) before detaching the gateway."));
  }
  gateway.name.clear();
  gateway.data.set("Attachments", list()).erase("VpcId");
  call.put(gateway);
  return {};
}

Value delete_internet_gateway(Call& call) {
  const Record& gateway = call.get(internet_gateways, call.input["InternetGatewayId"]);
  if (!gateway.name.empty()) {
    throw dependency_violation(
        concat("The internetGateway '", gateway.id, "' has dependencies and cannot be deleted."));
  }
  call.erase(gateway);
  return {};
}

const Reference subnet_of_nat_gateway{{.to = "ec2:Subnet"}};
const Reference address_of_nat_gateway{{.to = "ec2:EIP"}};

Value create_nat_interface(Call& call, const Record& gateway, const Record& subnet) {
  const Value& allocation = call.input["AllocationId"];
  address_of_nat_gateway.check(call, allocation);
  const Record& interface =
      create_managed_interface(call, {.subnet = subnet.id,
                                      .description = "Interface for NAT Gateway " + gateway.id,
                                      .type = "natGateway",
                                      .private_address = call.input["PrivateIpAddress"],
                                      .allocation = allocation});
  Value address = object({{"NetworkInterfaceId", interface.id},
                          {"PrivateIp", interface["PrivateIpAddress"]},
                          {"IsPrimary", true},
                          {"Status", "succeeded"}});
  if (allocation.is_null()) return address;
  return address.update(
      call.get(addresses, allocation).data.pick({"AllocationId", "AssociationId", "PublicIp"}));
}

Value create_nat_gateway(Call& call) {
  if (!call.input.has("SubnetId")) throw missing_parameter("subnetId");
  const Record& subnet = subnet_of_nat_gateway.get(call, call.input["SubnetId"]);
  const Value connectivity = call.input["ConnectivityType"].value_or("public");
  if (call.input.has("AllocationId") != (connectivity == "public")) {
    throw invalid_combination(
        "AllocationId is required for a public NAT gateway and supported for no other");
  }
  Record gateway = new_resource(call, nat_gateways, subnet.id);
  const Record& vpc = *call.target(vpcs, subnet);
  gateway.link(vpc);
  gateway.link(subnet);
  gateway.data.update(
      object({{"VpcId", vpc.id},
              {"SubnetId", subnet.id},
              {"ConnectivityType", connectivity},
              {"AvailabilityMode", "zonal"},
              {"CreateTime", call.timestamp()},
              {"NatGatewayAddresses", list({create_nat_interface(call, gateway, subnet)})}}));
  const bool cut_off = connectivity == "public" && !call.any(internet_gateways, vpc);
  const std::string failure =
      cut_off ? concat("Network ", vpc.id, " has no Internet gateway attached") : "";
  if (cut_off) gateway.data.set("failure_code", "Gateway.NotAttached");
  return object({{"NatGateway", with_tags(call.start(gateway, "create", failure))}});
}

Value describe_nat_gateways(Call& call) {
  return list_resources(call, {nat_gateways,
                               "NatGatewayIds",
                               "NatGateways",
                               {{"nat-gateway-id", "NatGatewayId"},
                                {"state", "State"},
                                {"subnet-id", "SubnetId"},
                                {"vpc-id", "VpcId"}},
                               [](Call& reading, const Record& gateway) {
                                 return with_tags(reading.observe(gateway));
                               }});
}

Value delete_nat_gateway(Call& call) {
  const Record& gateway = call.get(nat_gateways, call.input["NatGatewayId"]);
  if (gateway.progress.event != "delete") call.start(gateway, "delete");
  return object({{"NatGatewayId", gateway.id}});
}

const Ec2Operations gateway_operations{{
    {"AttachInternetGateway", attach_internet_gateway},
    {"CreateInternetGateway", create_internet_gateway},
    {"CreateNatGateway", create_nat_gateway},
    {"DeleteInternetGateway", delete_internet_gateway},
    {"DeleteNatGateway", delete_nat_gateway},
    {"DescribeInternetGateways", describe_internet_gateways},
    {"DescribeNatGateways", describe_nat_gateways},
    {"DetachInternetGateway", detach_internet_gateway},
}};

}  // namespace

void erase_stand_in_gateway(Call& call, Text vpc_id) {
  const Record* gateway = call.find_named(internet_gateways, vpc_id);
  if (gateway != nullptr && (*gateway)["stand_in"].is_true()) call.erase(*gateway);
}

}  // namespace squall::ec2
