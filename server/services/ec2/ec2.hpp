#pragma once

#include <string>
#include <vector>

#include "engine/service.hpp"

namespace squall::ec2 {

// Operations that honour DryRun.
struct Ec2Operations {
  explicit Ec2Operations(const std::vector<NamedHandler>& handlers);
};

ApiError invalid_value(const std::string& message);
ApiError missing_parameter(Text name);
ApiError invalid_combination(const std::string& message);
ApiError dependency_violation(const std::string& message);

// A filter's name and the path that it looks at. A path passes through lists to every element.
struct Filter {
  std::string_view name;
  std::string_view path;
};

// The items that pass all of the request's filters. Tag filters look at each item's Tags.
Value filtered(const Call& call, const Value& items, const Value& filters,
               const std::vector<Filter>& known);

// The availability zones of the call's region, as DescribeAvailabilityZones gives them.
Value availability_zones(const Call& call);

}  // namespace squall::ec2
