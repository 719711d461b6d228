#include "http/authority.hpp"

#include <openssl/crypto.h>
#include <openssl/ec.h>
#include <openssl/pem.h>
#include <openssl/ssl.h>
#include <openssl/x509v3.h>

#include <map>
#include <stdexcept>

#include "base/ip_network.hpp"

namespace squall {
namespace {

template <typename Object>
using Owned = std::unique_ptr<Object, void (*)(Object*)>;

void require_tls(bool succeeded, const char* action) {
  if (!succeeded) throw std::runtime_error(std::string("OpenSSL could not ") + action);
}

Owned<EVP_PKEY> new_key() {
  Owned<EVP_PKEY> key(EVP_EC_gen("P-256"), EVP_PKEY_free);
  require_tls(key != nullptr, "make a key");
  return key;
}

// Unsigned so far. It lasts long, because a client's clock may be skipped far ahead.
Owned<X509> new_certificate(const char* name, long serial, EVP_PKEY* key) {
  constexpr int valid_days = 20 * 365;
  Owned<X509> certificate(X509_new(), X509_free);
  X509* raw = certificate.get();
  require_tls(raw != nullptr && X509_set_version(raw, X509_VERSION_3) == 1 &&
                  ASN1_INTEGER_set(X509_get_serialNumber(raw), serial) == 1 &&
                  X509_time_adj_ex(X509_getm_notBefore(raw), -1, 0, nullptr) != nullptr &&
                  X509_time_adj_ex(X509_getm_notAfter(raw), valid_days, 0, nullptr) != nullptr &&
                  X509_NAME_add_entry_by_txt(X509_get_subject_name(raw), "CN", MBSTRING_ASC,
                                             reinterpret_cast<const unsigned char*>(name), -1, -1,
                                             0) == 1 &&
                  X509_set_pubkey(raw, key) == 1,
              "make a certificate");
  return certificate;
}

void sign_certificate(X509* certificate, X509* issuer, EVP_PKEY* issuer_key,
                      std::initializer_list<std::pair<int, std::string>> extensions) {
  X509_set_issuer_name(certificate, X509_get_subject_name(issuer));
  X509V3_CTX context{};
  X509V3_set_ctx(&context, issuer, certificate, nullptr, nullptr, 0);
  for (const auto& [id, value] : extensions) {
    const Owned<X509_EXTENSION> extension(X509V3_EXT_conf_nid(nullptr, &context, id, value.c_str()),
                                          X509_EXTENSION_free);
    require_tls(extension && X509_add_ext(certificate, extension.get(), -1) == 1,
                "add an extension");
  }
  require_tls(X509_sign(certificate, issuer_key, EVP_sha256()) > 0, "sign a certificate");
}

// The host's openssl.cnf may be for another release, and may name modules that a static program
// cannot load. This must come before any other use of OpenSSL.
[[maybe_unused]] const int openssl_started =
    OPENSSL_init_crypto(OPENSSL_INIT_NO_LOAD_CONFIG, nullptr);

}  // namespace

struct Authority::Impl {
  Owned<SSL_CTX> new_context(const std::string& host) {
    const Owned<X509> leaf = new_certificate("squall", ++serial, host_key.get());
    sign_certificate(leaf.get(), certificate.get(), key.get(),
                     {{NID_subject_alt_name, (parse_ip_address(host) ? "IP:" : "DNS:") + host},
                      {NID_key_usage, "critical,digitalSignature"},
                      {NID_ext_key_usage, "serverAuth"},
                      {NID_authority_key_identifier, "keyid"}});
    Owned<SSL_CTX> context(SSL_CTX_new(TLS_server_method()), SSL_CTX_free);
    require_tls(context && SSL_CTX_use_certificate(context.get(), leaf.get()) == 1 &&
                    SSL_CTX_use_PrivateKey(context.get(), host_key.get()) == 1,
                "set up TLS");
    SSL_CTX_set_session_cache_mode(context.get(), SSL_SESS_CACHE_OFF);
    SSL_CTX_set_num_tickets(context.get(), 0);
    return context;
  }

  long serial = 1;
  Owned<EVP_PKEY> key = new_key();
  Owned<EVP_PKEY> host_key = new_key();
  Owned<X509> certificate = new_certificate("squall temporary CA", serial, key.get());
  std::map<std::string, Owned<SSL_CTX>> contexts;
};

Authority::Authority() : impl_(std::make_unique<Impl>()) {
  sign_certificate(impl_->certificate.get(), impl_->certificate.get(), impl_->key.get(),
                   {{NID_basic_constraints, "critical,CA:TRUE,pathlen:0"},
                    {NID_key_usage, "critical,keyCertSign"},
                    {NID_subject_key_identifier, "hash"}});
}

Authority::~Authority() = default;

std::string Authority::certificate_pem() const {
  const Owned<BIO> buffer(BIO_new(BIO_s_mem()), BIO_free_all);
  require_tls(buffer && PEM_write_bio_X509(buffer.get(), impl_->certificate.get()) == 1,
              "write a certificate");
  char* text = nullptr;
  const long length = BIO_get_mem_data(buffer.get(), &text);
  return {text, static_cast<std::size_t>(length)};
}

ssl_ctx_st* Authority::context_for(const std::string& host) {
  constexpr std::size_t most_hosts = 256;
  auto found = impl_->contexts.find(host);
  if (found == impl_->contexts.end()) {
    if (impl_->contexts.size() >= most_hosts) impl_->contexts.clear();
    found = impl_->contexts.emplace(host, impl_->new_context(host)).first;
  }
  SSL_CTX_up_ref(found->second.get());
  return found->second.get();
}

}  // namespace squall
