#pragma once

#include <memory>
#include <string>

struct ssl_ctx_st;
struct ssl_st;

namespace squall {

// The server's side of TLS as a filter on bytes, so that a tunnel and a plain connection share
// one read and write loop.
class TlsChannel {
 public:
  // Takes over one reference to the context.
  explicit TlsChannel(ssl_ctx_st* context);

  // Appends what the bytes decrypt to. False once the peer has closed or broken the protocol.
  bool receive(std::string_view bytes, std::string& plain);
  void send(std::string_view plain);
  // Appends what is to go to the peer: sent data, and the handshake's own messages.
  void drain(std::string& wire);

 private:
  std::unique_ptr<ssl_st, void (*)(ssl_st*)> session_;
};

}  // namespace squall
