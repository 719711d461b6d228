#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

#include "base/value.hpp"

namespace squall {

// An IPv4 or IPv6 address with a prefix length. A lone address has the full length.
struct IpNetwork {
  std::array<std::uint8_t, 16> bytes{};
  bool v6 = false;
  int length = 0;

  int address_bits() const { return v6 ? 128 : 32; }
  // With the bits after the prefix cleared.
  IpNetwork base() const;
  // The block of `new_length` bits at this position within the network.
  IpNetwork block(int new_length, std::uint64_t position) const;
  bool covers(const IpNetwork& other) const;
  bool overlaps(const IpNetwork& other) const { return covers(other) || other.covers(*this); }

  std::string address() const;
  std::string cidr() const;
};

std::optional<IpNetwork> parse_ip_address(Text text);
// The "/length" is required.
std::optional<IpNetwork> parse_cidr(Text text);

}  // namespace squall
