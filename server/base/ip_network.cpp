#include "base/ip_network.hpp"

#include <arpa/inet.h>

#include "base/text.hpp"

namespace squall {
namespace {

void set_address_bit(IpNetwork& network, int index, bool on) {
  const auto mask = static_cast<std::uint8_t>(0x80U >> (index % 8));
  std::uint8_t& byte = network.bytes.at(index / 8);
  byte = on ? byte | mask : byte & ~mask;
}

}  // namespace

IpNetwork IpNetwork::base() const {
  IpNetwork cleared = *this;
  for (int bit = length; bit < address_bits(); ++bit) set_address_bit(cleared, bit, false);
  return cleared;
}

IpNetwork IpNetwork::block(int new_length, std::uint64_t position) const {
  IpNetwork part = base();
  part.length = new_length;
  for (int bit = new_length - 1; bit >= length; --bit, position >>= 1U) {
    set_address_bit(part, bit, (position & 1U) != 0);
  }
  return part;
}

bool IpNetwork::covers(const IpNetwork& other) const {
  if (v6 != other.v6 || other.length < length) return false;
  IpNetwork widened = other;
  widened.length = length;
  return widened.base().bytes == base().bytes;
}

std::string IpNetwork::address() const {
  std::array<char, INET6_ADDRSTRLEN> text{};
  inet_ntop(v6 ? AF_INET6 : AF_INET, bytes.data(), text.data(), text.size());
  return text.data();
}

std::string IpNetwork::cidr() const {
  return concat(address(), '/', length);
}

std::optional<IpNetwork> parse_ip_address(Text text) {
  if (text.find('\0') != Text::npos) return std::nullopt;
  IpNetwork network;
  network.v6 = contains(text, ":");
  network.length = network.address_bits();
  const std::string terminated(text);
  if (inet_pton(network.v6 ? AF_INET6 : AF_INET, terminated.c_str(), network.bytes.data()) != 1) {
    return std::nullopt;
  }
  return network;
}

std::optional<IpNetwork> parse_cidr(Text text) {
  const std::size_t slash = text.find('/');
  if (slash == Text::npos) return std::nullopt;
  auto network = parse_ip_address(text.substr(0, slash));
  const auto length = parse_integer(text.substr(slash + 1));
  if (!network || !length || *length < 0 || *length > network->address_bits()) return std::nullopt;
  network->length = static_cast<int>(*length);
  return network;
}

}  // namespace squall
