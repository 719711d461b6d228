#pragma once

#include <optional>
#include <string>

#include "base/value.hpp"

namespace squall {

struct Arn {
  std::string partition;
  std::string service;
  std::string region;
  std::string account;
  std::string resource;
};

std::optional<Arn> parse_arn(Text text);

struct Partition {
  std::string_view name;           // "aws-cn"
  std::string_view region_prefix;  // "cn-"
  std::string_view dns_suffix;     // "amazonaws.com.cn"
  std::string_view home_region;    // where its global services live
};

const Partition& partition_of(Text region);
const Partition* find_partition(Text name);
// By its form alone, so a region newer than squall is accepted.
bool is_region(Text text);
bool is_account_id(Text text);

}  // namespace squall
