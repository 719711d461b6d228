#include "http/tls_channel.hpp"

#include <openssl/err.h>
#include <openssl/ssl.h>

#include <array>
#include <new>

namespace squall {

TlsChannel::TlsChannel(ssl_ctx_st* context) : session_(SSL_new(context), SSL_free) {
  SSL_CTX_free(context);
  if (!session_) throw std::bad_alloc();
  SSL_set_bio(session_.get(), BIO_new(BIO_s_mem()), BIO_new(BIO_s_mem()));
  SSL_set_accept_state(session_.get());
}

bool TlsChannel::receive(std::string_view bytes, std::string& plain) {
  ERR_clear_error();
  BIO_write(SSL_get_rbio(session_.get()), bytes.data(), static_cast<int>(bytes.size()));
  std::array<char, 16384> record;
  int length = 0;
  while ((length = SSL_read(session_.get(), record.data(), record.size())) > 0) {
    plain.append(record.data(), static_cast<std::size_t>(length));
  }
  return SSL_get_error(session_.get(), length) == SSL_ERROR_WANT_READ;
}

void TlsChannel::send(std::string_view plain) {
  SSL_write(session_.get(), plain.data(), static_cast<int>(plain.size()));
}

void TlsChannel::drain(std::string& wire) {
  BIO* pending = SSL_get_wbio(session_.get());
  const std::size_t length = BIO_ctrl_pending(pending);
  if (length == 0) return;
  wire.resize(wire.size() + length);
  BIO_read(pending, wire.data() + wire.size() - length, static_cast<int>(length));
}

}  // namespace squall
