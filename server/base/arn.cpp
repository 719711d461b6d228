#include "base/arn.hpp"

#include <array>

namespace squall {
namespace {

// The commercial partition comes last: it takes every region that no other claims.
constexpr std::array<Partition, 8> partitions{{
    {"aws-cn", "cn-", "amazonaws.com.cn", "cn-north-1"},
    {"aws-us-gov", "us-gov-", "amazonaws.com", "us-gov-west-1"},
    {"aws-iso", "us-iso-", "c2s.ic.gov", "us-iso-east-1"},
    {"aws-iso-b", "us-isob-", "sc2s.sgov.gov", "us-isob-east-1"},
    {"aws-iso-e", "eu-isoe-", "cloud.adc-e.uk", "eu-isoe-west-1"},
    {"aws-iso-f", "us-isof-", "csp.hci.ic.gov", "us-isof-south-1"},
    {"aws-eusc", "eusc-", "amazonaws.eu", "eusc-de-east-1"},
    {"aws", "", "amazonaws.com", "us-east-1"},
}};

bool consists_of(std::string_view text, std::string_view characters) {
  return !text.empty() && text.find_first_not_of(characters) == std::string_view::npos;
}

}  // namespace

std::optional<Arn> parse_arn(Text text) {
  if (!text.starts_with("arn:")) return std::nullopt;
  text.remove_prefix(4);
  Arn arn;
  for (std::string* part : {&arn.partition, &arn.service, &arn.region, &arn.account}) {
    const std::size_t colon = text.find(':');
    if (colon == std::string_view::npos) return std::nullopt;
    *part = text.substr(0, colon);
    text.remove_prefix(colon + 1);
  }
  arn.resource = text;
  if (arn.partition.empty() || arn.service.empty() || arn.resource.empty()) return std::nullopt;
  return arn;
}

const Partition& partition_of(Text region) {
  for (const Partition& partition : partitions) {
    if (region.starts_with(partition.region_prefix)) return partition;
  }
  return partitions.back();
}

const Partition* find_partition(Text name) {
  for (const Partition& partition : partitions) {
    if (partition.name == name) return &partition;
  }
  return nullptr;
}

bool is_region(Text text) {
  constexpr std::size_t longest = 32;
  const std::size_t first_dash = text.find('-');
  const std::size_t last_dash = text.rfind('-');
  return text.size() <= longest && first_dash != last_dash && first_dash >= 2 &&
         consists_of(text.substr(0, last_dash), "abcdefghijklmnopqrstuvwxyz-") &&
         consists_of(text.substr(last_dash + 1), "0123456789");
}

bool is_account_id(Text text) {
  return text.size() == 12 && consists_of(text, "0123456789");
}

}  // namespace squall
