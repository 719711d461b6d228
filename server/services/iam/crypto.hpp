#pragma once

#include <optional>
#include <string>

#include "base/time.hpp"

namespace squall::iam {

struct RsaPublicKey {
  int bits = 0;
  std::string ssh;  // "ssh-rsa AAAA...", with no comment
  std::string pem;
  std::string fingerprint;  // MD5, as ssh-keygen prints it
};

// From either encoding.
std::optional<RsaPublicKey> read_rsa_public_key(Text text);

// RFC 6238: the six digits that an authenticator with this base-32 seed shows at that instant.
constexpr Millis one_time_code_period = 30 * one_second;
std::string one_time_code(Text seed, Millis instant);

}  // namespace squall::iam
