#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/time.hpp"

namespace squall {

struct X509Certificate {
  std::string subject;  // "CN=example.com,O=Example"
  std::string common_name;
  std::string issuer_name;  // the issuer's organisation, else its common name
  std::string serial;       // "0a:1b:2c"
  std::vector<std::string> dns_names;
  Millis not_before = 0;
  Millis not_after = 0;
  std::string key_algorithm;        // "RSA_2048", "EC_prime256v1"
  std::string signature_algorithm;  // "SHA256WITHRSA"
};

// Every certificate in PEM text. None, if any of them is malformed.
std::vector<X509Certificate> parse_certificates(Text pem);

// Whether the key belongs to the first certificate. Nothing if it is not an unencrypted PEM key.
std::optional<bool> is_key_of_certificate(Text key_pem, Text certificate_pem);

// The number of entries in a PEM revocation list. Nothing if it is not one.
std::optional<int> count_revoked_certificates(Text crl_pem);

// A self-signed certificate, in PEM. Its key is Ed25519 and comes from `seed`, so that the same
// arguments give the same bytes.
std::string self_signed_certificate(const std::vector<std::string>& dns_names, Millis not_before,
                                    Millis not_after, Text seed);

}  // namespace squall
