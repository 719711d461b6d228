#include "base/encoding.hpp"
#include "engine/tags.hpp"
#include "services/ec2/resources.hpp"

namespace squall::ec2 {

// An interface is named for its subnet and private address.
const ResourceType network_interfaces{{
    .name = "ec2:NetworkInterface",
    .not_found = does_not_exist("InvalidNetworkInterfaceID.NotFound", "networkInterface ID"),
}};

namespace {

const Reference subnet_of_interface{{
    .from = {"ec2:NetworkInterface"},
    .members = {"SubnetId"},
    .to = "ec2:Subnet",
    .on_delete = OnDelete::block,
}};

const Reference groups_of_interface{{
    .from = {"ec2:NetworkInterface"},
    .members = {"Groups.GroupId"},
    .to = "ec2:SecurityGroup",
    .on_delete = OnDelete::block,
}};

// EC2 keeps the first four addresses of a subnet, and the last.
constexpr std::uint64_t first_usable_address = 4;

bool is_reserved_address(const IpNetwork& block, const IpNetwork& address) {
  const IpNetwork last = block.block(32, (1ULL << (32 - block.length)) - 1);
  return address.bytes < block.block(32, first_usable_address).bytes || address.bytes == last.bytes;
}

bool is_address_taken(const Call& call, const Record& subnet, Text address) {
  return call.find_named(network_interfaces, concat(subnet.id, '/', address)) != nullptr;
}

std::string private_address_for(const Call& call, const Record& subnet, const Record& interface) {
  const IpNetwork block = checked_cidr("cidrBlock", subnet["CidrBlock"], false);
  const Value wanted = call.input["PrivateIpAddress"].value_or(
      call.input["PrivateIpAddresses"].at(0)["PrivateIpAddress"]);
  if (!wanted.is_null()) {
    const auto address = parse_ip_address(wanted);
    const bool is_block_known = !subnet["unknown_blocks"].is_true();
    if (!address || (is_block_known && !block.covers(*address))) {
      throw invalid_value(
          concat("Address ", wanted, " does not fall within the subnet's address range"));
    }
    if (is_block_known && is_reserved_address(block, *address)) {
      throw invalid_value(concat("Address ", wanted, " is in the subnet's reserved address range"));
    }
    if (is_address_taken(call, subnet, wanted)) {
      throw ApiError("InvalidIPAddress.InUse",
                     concat("The specified address ", wanted, " is already in use."));
    }
    return wanted.str();
  }
  const std::uint64_t usable = (1ULL << (32 - block.length)) - first_usable_address - 1;
  const std::uint64_t start = stable_hash_text(interface.id) % usable;
  for (std::uint64_t tried = 0; tried < usable; ++tried) {
    std::string address =
        block.block(32, first_usable_address + (start + tried) % usable).address();
    if (!is_address_taken(call, subnet, address)) return address;
  }
  throw ApiError("InsufficientFreeAddressesInSubnet",
                 concat("The subnet ", subnet.id, " does not have enough free addresses"));
}

Value describe_interface(Call& call, const Record& interface) {
  Value described = with_tags(interface).set("TagSet", tag_list(interface));
  for (const Record& address : call.linked(addresses, interface)) {
    described.set("Association", address.data.pick({"AllocationId", "AssociationId", "PublicIp"}));
  }
  Value primary = described.pick({"PrivateIpAddress", "Association"}).set("Primary", true);
  return described.set("PrivateIpAddresses", list({primary}));
}

Value create_network_interface(Call& call) {
  const Record& subnet = subnet_of_interface.get(call, call.input["SubnetId"]);
  Record interface =
      new_resource(call, network_interfaces, concat(subnet.id, call.input["Description"]));
  const std::string address = private_address_for(call, subnet, interface);
  std::string mac = "02";
  for (const char byte : sha256(interface.id).substr(0, 5))
    mac += ':' + hex_encode(std::string(1, byte));
  interface.name = concat(subnet.id, '/', address);
  interface.data
      .update(subnet.data.pick({"VpcId", "SubnetId", "AvailabilityZone", "AvailabilityZoneId"}))
      .update(object({{"Description", call.input["Description"].value_or("")},
                      {"InterfaceType", "interface"},
                      {"MacAddress", mac},
                      {"PrivateIpAddress", address},
                      {"RequesterManaged", false},
                      {"SourceDestCheck", true},
                      {"Status", "available"}}));
  Value groups = call.input["Groups"];
  const Record* fallback = call.find_named(security_groups, concat(subnet["VpcId"], "/default"));
  if (groups.empty() && fallback != nullptr) groups.push(fallback->id);
  set_interface_groups(call, interface, groups);
  return object({{"NetworkInterface", describe_interface(call, call.put(interface))}});
}

Value describe_network_interfaces(Call& call) {
  return list_resources(call, {network_interfaces,
                               "NetworkInterfaceIds",
                               "NetworkInterfaces",
                               {{"association.allocation-id", "Association.AllocationId"},
                                {"association.public-ip", "Association.PublicIp"},
                                {"attachment.attachment-id", "Attachment.AttachmentId"},
                                {"attachment.instance-id", "Attachment.InstanceId"},
                                {"attachment.instance-owner-id", "Attachment.InstanceOwnerId"},
                                {"attachment.status", "Attachment.Status"},
                                {"availability-zone", "AvailabilityZone"},
                                {"description", "Description"},
                                {"group-id", "Groups.GroupId"},
                                {"group-name", "Groups.GroupName"},
                                {"interface-type", "InterfaceType"},
                                {"network-interface-id", "NetworkInterfaceId"},
                                {"owner-id", "OwnerId"},
                                {"private-ip-address", "PrivateIpAddress"},
                                {"requester-id", "RequesterId"},
                                {"requester-managed", "RequesterManaged"},
                                {"status", "Status"},
                                {"subnet-id", "SubnetId"},
                                {"vpc-id", "VpcId"}},
                               describe_interface});
}

// Only other services attach interfaces, and those are theirs to change.
const Record& unattached_interface(const Call& call) {
  const Record& interface = call.get(network_interfaces, call.input["NetworkInterfaceId"]);
  if (interface.data.has("Attachment")) {
    throw ApiError("InvalidNetworkInterface.InUse",
                   concat("Interface: [", interface.id, "] in use."));
  }
  return interface;
}

Value modify_network_interface_attribute(Call& call) {
  Record interface = unattached_interface(call);
  set_flags(interface, call.input, {"Description", "SourceDestCheck"});
  if (call.input.has("Groups")) set_interface_groups(call, interface, call.input["Groups"]);
  call.put(interface);
  return {};
}

Value delete_network_interface(Call& call) {
  erase_interface(call, unattached_interface(call));
  return {};
}

const Ec2Operations network_interface_operations{{
    {"CreateNetworkInterface", create_network_interface},
    {"DeleteNetworkInterface", delete_network_interface},
    {"DescribeNetworkInterfaces", describe_network_interfaces},
    {"ModifyNetworkInterfaceAttribute", modify_network_interface_attribute},
}};

}  // namespace

void set_interface_groups(const Call& call, Record& interface, const Value& ids) {
  groups_of_interface.check(call, ids);
  Value groups = list();
  for (const Value& id : ids) {
    groups.push(groups_of_interface.get(call, id).data.pick({"GroupId", "GroupName"}));
  }
  interface.data.set("Groups", groups);
}

void erase_interface(Call& call, const Record& interface) {
  for (const Record& address : call.linked(addresses, interface)) free_address(call, address);
  call.erase(interface);
}

}  // namespace squall::ec2
