#pragma once

#include "base/ip_network.hpp"
#include "services/ec2/ec2.hpp"

namespace squall::ec2 {

// Each record has its EC2 id as id, and is linked to its VPC.
extern const ResourceType vpcs;
extern const ResourceType subnets;
extern const ResourceType security_groups;  // named "VPC/name"
extern const ResourceType security_group_rules;
extern const ResourceType route_tables;
extern const ResourceType network_acls;
extern const ResourceType internet_gateways;
extern const ResourceType nat_gateways;
extern const ResourceType network_interfaces;
extern const ResourceType addresses;

// A ResourceType::not_found for "The `noun` 'ID' does not exist".
std::function<ApiError(const Call&, Text)> does_not_exist(const char* code, const char* noun);

// "PREFIX-0" and 16 hexadecimal digits. `key` is whatever tells this resource from its siblings.
std::string new_ec2_id(Call& call, const ResourceType& type, Text prefix, Text key);

// A record that is not stored yet, with its id in its data. The first has no tags; the second has
// those of the request's TagSpecifications.
Record new_implicit_resource(Call& call, const ResourceType& type, Text key);
Record new_resource(Call& call, const ResourceType& type, Text key);

// The record's data, with its Tags.
Value with_tags(const Record& record);

// Null for something that squall has never seen and takes on trust.
const Record* find_or_trust(const Call& call, const ResourceType& type, Text id);

// Sets the record's VpcId, and links it to that VPC unless it is taken on trust.
const Record* place_in_vpc(const Call& call, Record& record, Text vpc_id);

// A Describe operation.
struct Listing {
  const ResourceType& type;
  std::string_view ids;     // the request's member that picks by id
  std::string_view result;  // the answer's member
  std::vector<Filter> filters;
  Value (*describe)(Call&, const Record&) = nullptr;  // null: with_tags
};

Value list_resources(Call& call, const Listing& listing);

// Sets, in the record, each of these {Value} members that the request has.
void set_flags(Record& record, const Value& input, std::initializer_list<std::string_view> members);

// The canonical form of a CIDR block. Throws, naming the parameter, if it is not one.
IpNetwork checked_cidr(Text parameter, Text text, bool v6);

const Record* find_default_vpc(const Call& call);
// The VPC's IPv4 and IPv6 blocks.
Value cidr_blocks_of(const Record& vpc);
bool has_ipv6_block(const Record& vpc_or_subnet);

// What comes and goes with a VPC or subnet.
void create_default_security_group(Call& call, const Record& vpc);
void erase_security_group(Call& call, const Record& group);
void create_main_route_table(Call& call, const Record& vpc);
void erase_route_table_associations(Call& call, const Record& user);
void create_default_network_acl(Call& call, const Record& vpc);
void join_default_network_acl(Call& call, const Record& subnet, const Record& vpc);
void leave_network_acl(Call& call, const Record& subnet);

// Gives a new group the rules that it starts with.
void add_initial_rules(Call& call, const Record& group, const Record* vpc);
// The group's own rules of one direction, as IpPermissions.
Value permissions_of(const Call& call, const Record& group, bool egress);
// What the request's GroupId or GroupName names.
const Record& requested_group(const Call& call);
// A group of the default VPC.
const Record& get_group_named(const Call& call, Text name);

// Erases an interface, and frees the Elastic IP addresses that it had.
void erase_interface(Call& call, const Record& interface);
void free_address(Call& call, Record address);

}  // namespace squall::ec2
