#include "base/x509.hpp"

#include <openssl/err.h>
#include <openssl/pem.h>
#include <openssl/x509v3.h>

#include <algorithm>
#include <array>
#include <ctime>
#include <memory>

#include "base/encoding.hpp"
#include "base/text.hpp"

namespace squall {
namespace {

// Errors that OpenSSL leaves queued would be blamed on the thread's next TLS operation.
struct FreeBio {
  void operator()(BIO* bio) const {
    BIO_free(bio);
    ERR_clear_error();
  }
};

using OwnedBio = std::unique_ptr<BIO, FreeBio>;
using OwnedCertificate = std::unique_ptr<X509, decltype(&X509_free)>;
using OwnedKey = std::unique_ptr<EVP_PKEY, decltype(&EVP_PKEY_free)>;

OwnedBio pem_reader(Text pem) {
  return OwnedBio(BIO_new_mem_buf(pem.empty() ? "" : pem.data(), static_cast<int>(pem.size())));
}

std::string written_to(const OwnedBio& bio) {
  char* data = nullptr;
  const long size = BIO_get_mem_data(bio.get(), &data);
  return size > 0 ? std::string(data, size) : "";
}

// Without this, OpenSSL would ask the terminal for the password of an encrypted block.
int no_password(char* /*buffer*/, int /*size*/, int /*writing*/, void* /*context*/) {
  return -1;
}

OwnedCertificate next_certificate(const OwnedBio& bio) {
  return {PEM_read_bio_X509(bio.get(), nullptr, no_password, nullptr), X509_free};
}

std::string asn1_bytes(const ASN1_STRING* text) {
  return {reinterpret_cast<const char*>(ASN1_STRING_get0_data(text)),
          static_cast<std::size_t>(ASN1_STRING_length(text))};
}

std::string name_part(const X509_NAME* name, int part) {
  const int index = X509_NAME_get_index_by_NID(name, part, -1);
  return index < 0 ? "" : asn1_bytes(X509_NAME_ENTRY_get_data(X509_NAME_get_entry(name, index)));
}

Millis asn1_instant(const ASN1_TIME* time) {
  std::tm parts{};
  return ASN1_TIME_to_tm(time, &parts) == 1 ? timegm(&parts) * one_second : 0;
}

std::string key_algorithm_of(const EVP_PKEY* key) {
  if (key == nullptr) return "";
  if (EVP_PKEY_is_a(key, "RSA") == 1) return concat("RSA_", EVP_PKEY_get_bits(key));
  std::array<char, 64> curve{};
  if (EVP_PKEY_get_group_name(key, curve.data(), curve.size(), nullptr) != 1) return "";
  return concat("EC_", curve.data());
}

std::string signature_algorithm_of(const X509* certificate) {
  int digest = 0;
  int key = 0;
  OBJ_find_sigid_algs(X509_get_signature_nid(certificate), &digest, &key);
  if (digest == NID_undef) return OBJ_nid2sn(key);
  return concat(OBJ_nid2sn(digest), key == NID_rsaEncryption ? "WITHRSA" : "WITHECDSA");
}

std::vector<std::string> dns_names_of(const X509* certificate) {
  const std::unique_ptr<GENERAL_NAMES, decltype(&GENERAL_NAMES_free)> names(
      static_cast<GENERAL_NAMES*>(
          X509_get_ext_d2i(certificate, NID_subject_alt_name, nullptr, nullptr)),
      GENERAL_NAMES_free);
  std::vector<std::string> found;
  for (int index = 0; index < sk_GENERAL_NAME_num(names.get()); ++index) {
    const GENERAL_NAME* name = sk_GENERAL_NAME_value(names.get(), index);
    if (name->type == GEN_DNS) found.push_back(asn1_bytes(name->d.dNSName));
  }
  return found;
}

X509Certificate summarise_certificate(const X509* certificate) {
  const X509_NAME* subject = X509_get_subject_name(certificate);
  const X509_NAME* issuer = X509_get_issuer_name(certificate);
  const OwnedBio printed(BIO_new(BIO_s_mem()));
  X509_NAME_print_ex(printed.get(), subject, 0, XN_FLAG_RFC2253);
  const std::string organisation = name_part(issuer, NID_organizationName);
  std::vector<std::string> serial;
  for (const char byte : asn1_bytes(X509_get0_serialNumber(certificate))) {
    serial.push_back(hex_encode(std::string(1, byte)));
  }
  return {.subject = written_to(printed),
          .common_name = name_part(subject, NID_commonName),
          .issuer_name = organisation.empty() ? name_part(issuer, NID_commonName) : organisation,
          .serial = join(serial, ":"),
          .dns_names = dns_names_of(certificate),
          .not_before = asn1_instant(X509_get0_notBefore(certificate)),
          .not_after = asn1_instant(X509_get0_notAfter(certificate)),
          .key_algorithm = key_algorithm_of(X509_get0_pubkey(certificate)),
          .signature_algorithm = signature_algorithm_of(certificate)};
}

const unsigned char* as_octets(const std::string& text) {
  return reinterpret_cast<const unsigned char*>(text.data());
}

}  // namespace

std::vector<X509Certificate> parse_certificates(Text pem) {
  const OwnedBio bio = pem_reader(pem);
  std::vector<X509Certificate> certificates;
  while (const OwnedCertificate certificate = next_certificate(bio)) {
    certificates.push_back(summarise_certificate(certificate.get()));
  }
  const bool reached_end = ERR_GET_REASON(ERR_peek_last_error()) == PEM_R_NO_START_LINE;
  return reached_end ? certificates : std::vector<X509Certificate>();
}

std::optional<bool> is_key_of_certificate(Text key_pem, Text certificate_pem) {
  const OwnedBio bio = pem_reader(key_pem);
  const OwnedKey key(PEM_read_bio_PrivateKey(bio.get(), nullptr, no_password, nullptr),
                     EVP_PKEY_free);
  if (!key) return std::nullopt;
  const OwnedCertificate certificate = next_certificate(pem_reader(certificate_pem));
  return certificate && X509_check_private_key(certificate.get(), key.get()) == 1;
}

std::optional<int> count_revoked_certificates(Text crl_pem) {
  const std::unique_ptr<X509_CRL, decltype(&X509_CRL_free)> crl(
      PEM_read_bio_X509_CRL(pem_reader(crl_pem).get(), nullptr, no_password, nullptr),
      X509_CRL_free);
  if (!crl) return std::nullopt;
  return std::max(0, sk_X509_REVOKED_num(X509_CRL_get_REVOKED(crl.get())));
}

std::string self_signed_certificate(const std::vector<std::string>& dns_names, Millis not_before,
                                    Millis not_after, Text seed) {
  const std::string secret = sha256(seed);
  const OwnedKey key(
      EVP_PKEY_new_raw_private_key(EVP_PKEY_ED25519, nullptr, as_octets(secret), secret.size()),
      EVP_PKEY_free);
  const OwnedCertificate owned(X509_new(), X509_free);
  X509* certificate = owned.get();
  X509_set_version(certificate, X509_VERSION_3);
  ASN1_INTEGER_set_uint64(X509_get_serialNumber(certificate), stable_hash_text(seed));
  ASN1_TIME_set(X509_getm_notBefore(certificate), not_before / one_second);
  ASN1_TIME_set(X509_getm_notAfter(certificate), not_after / one_second);
  X509_NAME* subject = X509_get_subject_name(certificate);
  X509_NAME_add_entry_by_NID(subject, NID_commonName, MBSTRING_ASC, as_octets(dns_names.front()),
                             -1, -1, 0);
  X509_set_issuer_name(certificate, subject);
  X509_set_pubkey(certificate, key.get());
  const std::string names = "DNS:" + join(dns_names, ",DNS:");
  const std::unique_ptr<X509_EXTENSION, decltype(&X509_EXTENSION_free)> extension(
      X509V3_EXT_nconf_nid(nullptr, nullptr, NID_subject_alt_name, names.c_str()),
      X509_EXTENSION_free);
  if (extension) X509_add_ext(certificate, extension.get(), -1);
  X509_sign(certificate, key.get(), nullptr);
  const OwnedBio pem(BIO_new(BIO_s_mem()));
  PEM_write_bio_X509(pem.get(), certificate);
  return written_to(pem);
}

}  // namespace squall
