#pragma once

#include <string>

#include "engine/call.hpp"

// Network interfaces that a service keeps in a customer's subnet. No API call can change them.
namespace squall::ec2 {

struct ManagedInterface {
  std::string subnet;
  std::string description;
  std::string type;
  std::string owner = "amazon-aws";  // of what it is attached to
  Value requester;
  Value attachment_prefix;  // "ela-attach-", if its attachment has an id
  Value private_address;
  Value allocation;  // of its Elastic IP address
};

// It starts in no security group. Throws EC2's errors.
const Record& create_managed_interface(Call& call, const ManagedInterface& wanted);
void set_managed_groups(Call& call, Text id, const Value& group_ids);
// Does nothing if it is gone.
void delete_managed_interface(Call& call, Text id);

}  // namespace squall::ec2
