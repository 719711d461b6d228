#include "services/ec2/resources.hpp"

namespace squall::ec2 {

const ResourceType route_tables{{
    .name = "ec2:RouteTable",
    .not_found = does_not_exist("InvalidRouteTableID.NotFound", "routeTable ID"),
    .in_use = has_dependencies("routeTable"),
}};

namespace {

// Named for the subnet or gateway, or for the VPC if it is the main one.
const ResourceType route_table_associations{{
    .name = "ec2:SubnetRouteTableAssociation",
    .not_found = does_not_exist("InvalidAssociationID.NotFound", "association ID"),
}};

const Reference associated_table{{
    .from = {"ec2:SubnetRouteTableAssociation"},
    .members = {"RouteTableId"},
    .to = "ec2:RouteTable",
    .on_delete = OnDelete::block,
}};

const Reference subnet_of_table{{
    .from = {"ec2:SubnetRouteTableAssociation"},
    .members = {"SubnetId"},
    .to = "ec2:Subnet",
    .on_delete = OnDelete::cascade,
}};

const Reference gateway_of_table{{
    .from = {"ec2:SubnetRouteTableAssociation"},
    .members = {"GatewayId"},
    .to = "ec2:InternetGateway",
    .on_delete = OnDelete::cascade,
}};

const Reference routed_nat_gateway{{.to = "ec2:NatGateway"}};
const Reference routed_internet_gateway{{.to = "ec2:InternetGateway"}};
const Reference routed_interface{{.to = "ec2:NetworkInterface"}};

const Record& associate_table(Call& call, const Record& table, const Record& user) {
  if (call.find_named(route_table_associations, user.id) != nullptr) {
    throw ApiError("Resource.AlreadyAssociated",
                   concat("the specified association for route table ", table.id,
                          " conflicts with an existing association"));
  }
  if (user["VpcId"] != table["VpcId"]) {
    throw invalid_value(
        concat("route table ", table.id, " and ", user.id, " belong to different networks"));
  }
  Record association = call.make(route_table_associations,
                                 new_ec2_id(call, route_table_associations, "rtbassoc", user.id));
  association.name = user.id;
  association.data = object({{"RouteTableAssociationId", association.id},
                             {"RouteTableId", table.id},
                             {"Main", user.type == &vpcs},
                             {"SubnetId", user["SubnetId"]},
                             {"GatewayId", user["InternetGatewayId"]},
                             {"AssociationState", object({{"State", "associated"}})}});
  return call.put(association);
}

bool is_blackhole(const Call& call, const Value& route) {
  if (const Record* nat = call.find(nat_gateways, route["NatGatewayId"]))
    return nat->status() == "deleted";
  const Record* gateway = call.find(internet_gateways, route["GatewayId"]);
  if (gateway != nullptr) return (*gateway)["Attachments"].empty();
  if (call.find(network_interfaces, route["NetworkInterfaceId"]) != nullptr) return false;
  return route["target_known"].is_true();
}

Value describe_route_table(Call& call, const Record& table) {
  Value routes = list();
  for (const Value& block : cidr_blocks_of(*call.target(vpcs, table))) {
    routes.push(
        object({{contains(block, ":") ? "DestinationIpv6CidrBlock" : "DestinationCidrBlock", block},
                {"GatewayId", "local"},
                {"Origin", "CreateRouteTable"},
                {"State", "active"}}));
  }
  for (const Member& entry : table["routes"].members()) {
    routes.push(
        Value(entry.value).set("State", is_blackhole(call, entry.value) ? "blackhole" : "active"));
  }
  Value associations = list();
  for (const Record& association : call.linked(route_table_associations, table)) {
    associations.push(association.data);
  }
  return with_tags(table)
      .set("Routes", routes)
      .set("Associations", associations)
      .set("PropagatingVgws", list());
}

Value create_route_table(Call& call) {
  Record table = new_resource(call, route_tables, call.input["VpcId"]);
  table.data.set("VpcId", in_vpc.get(call, call.input["VpcId"]).id);
  return object({{"RouteTable", describe_route_table(call, call.put(table))}});
}

Value describe_route_tables(Call& call) {
  return list_resources(
      call, {route_tables,
             "RouteTableIds",
             "RouteTables",
             {{"association.gateway-id", "Associations.GatewayId"},
              {"association.main", "Associations.Main"},
              {"association.route-table-association-id", "Associations.RouteTableAssociationId"},
              {"association.route-table-id", "Associations.RouteTableId"},
              {"association.subnet-id", "Associations.SubnetId"},
              {"owner-id", "OwnerId"},
              {"route-table-id", "RouteTableId"},
              {"route.destination-cidr-block", "Routes.DestinationCidrBlock"},
              {"route.gateway-id", "Routes.GatewayId"},
              {"route.nat-gateway-id", "Routes.NatGatewayId"},
              {"route.state", "Routes.State"},
              {"vpc-id", "VpcId"}},
             describe_route_table});
}

Value delete_route_table(Call& call) {
  call.erase(call.get(route_tables, call.input["RouteTableId"]));
  return {};
}

// The one destination of the request, under its own member.
Member requested_destination(const Call& call) {
  const Value given = call.input.pick(
      {"DestinationCidrBlock", "DestinationIpv6CidrBlock", "DestinationPrefixListId"});
  if (given.size() != 1)
    throw invalid_combination("The request must contain exactly one destination");
  const auto& [member, text] = given.members().front();
  if (member == "DestinationPrefixListId") return {member, text};
  return {member, checked_cidr(member, text, member == "DestinationIpv6CidrBlock").cidr()};
}

// Of the targets, only gateways and interfaces are emulated.
Value requested_route(const Call& call, const Record& table, const Member& destination) {
  Value route =
      call.input.pick({"CarrierGatewayId", "CoreNetworkArn", "EgressOnlyInternetGatewayId",
                       "GatewayId", "InstanceId", "LocalGatewayId", "NatGatewayId",
                       "NetworkInterfaceId", "TransitGatewayId", "VpcPeeringConnectionId"});
  route.set_default("GatewayId", call.input["VpcEndpointId"]);
  if (route.size() != 1) throw invalid_combination("The request must contain exactly one target");
  const Value id = route.members().front().value;
  const Record* target = nullptr;
  if (route.has("NatGatewayId")) target = &routed_nat_gateway.get(call, id);
  if (id.str().starts_with("igw-")) target = &routed_internet_gateway.get(call, id);
  if (route.has("NetworkInterfaceId")) target = &routed_interface.get(call, id);
  if (target != nullptr && (*target)["VpcId"] != table["VpcId"]) {
    throw invalid_value(concat("route table ", table.id, " and network gateway ", id,
                               " belong to different networks"));
  }
  return route.set(destination.key, destination.value)
      .set("Origin", "CreateRoute")
      .set("target_known", target != nullptr);
}

Value create_route(Call& call) {
  Record table = call.get(route_tables, call.input["RouteTableId"]);
  const Member destination = requested_destination(call);
  if (table["routes"].has(destination.value) ||
      cidr_blocks_of(*call.target(vpcs, table)).contains(destination.value)) {
    throw ApiError("RouteAlreadyExists",
                   concat("The route identified by ", destination.value, " already exists."));
  }
  const Value route = requested_route(call, table, destination);
  table.data.edit("routes").set(destination.value, route);
  call.put(table);
  return object({{"Return", true}});
}

Value change_route(Call& call, bool replace) {
  Record table = call.get(route_tables, call.input["RouteTableId"]);
  const Member destination = requested_destination(call);
  if (!table["routes"].has(destination.value)) {
    throw ApiError("InvalidRoute.NotFound",
                   concat("no route with destination-cidr-block ", destination.value,
                          " in route table ", table.id));
  }
  const Value route = replace ? requested_route(call, table, destination) : Value();
  table.data.edit("routes").set(destination.value, route);
  call.put(table);
  return {};
}

Value associate_route_table(Call& call) {
  const Record& table = call.get(route_tables, call.input["RouteTableId"]);
  if (call.input.has("SubnetId") == call.input.has("GatewayId")) {
    throw invalid_combination("The request must contain either a subnet or a gateway");
  }
  const Record& user = call.input.has("SubnetId")
                           ? subnet_of_table.get(call, call.input["SubnetId"])
                           : gateway_of_table.get(call, call.input["GatewayId"]);
  const Record& association = associate_table(call, table, user);
  return Value(association.data).set("AssociationId", association.id);
}

Value replace_route_table_association(Call& call) {
  const Record& old = call.get(route_table_associations, call.input["AssociationId"]);
  const Record& table = call.get(route_tables, call.input["RouteTableId"]);
  const ResourceType& user_type = old.data.has("SubnetId") ? subnets : internet_gateways;
  const Record& user = call.get(old["Main"].is_true() ? vpcs : user_type, old.name);
  call.erase(old);
  const Record& association = associate_table(call, table, user);
  return Value(association.data).set("NewAssociationId", association.id);
}

Value disassociate_route_table(Call& call) {
  const Record& association = call.get(route_table_associations, call.input["AssociationId"]);
  if (association["Main"].is_true()) {
    throw invalid_value(
        concat("cannot disassociate the main route table association ", association.id));
  }
  call.erase(association);
  return {};
}

const Ec2Operations route_table_operations{{
    {"AssociateRouteTable", associate_route_table},
    {"CreateRoute", create_route},
    {"CreateRouteTable", create_route_table},
    {"DeleteRoute", [](Call& call) { return change_route(call, false); }},
    {"DeleteRouteTable", delete_route_table},
    {"DescribeRouteTables", describe_route_tables},
    {"DisassociateRouteTable", disassociate_route_table},
    {"ReplaceRoute", [](Call& call) { return change_route(call, true); }},
    {"ReplaceRouteTableAssociation", replace_route_table_association},
}};

}  // namespace

void create_main_route_table(Call& call, const Record& vpc) {
  Record table = new_implicit_resource(call, route_tables, vpc.id);
  table.data.set("VpcId", vpc.id);
  associate_table(call, call.put(table), vpc);
}

void erase_main_route_table(Call& call, const Record& vpc) {
  const Record& association = *call.find_named(route_table_associations, vpc.id);
  call.erase(association);
  call.erase(call.get(route_tables, association["RouteTableId"]));
}

}  // namespace squall::ec2
