#pragma once

#include <memory>
#include <string>

struct ssl_ctx_st;

namespace squall {

// A certificate authority that lives and dies with one server. Its key never leaves memory.
class Authority {
 public:
  Authority();
  ~Authority();

  std::string certificate_pem() const;
  // A server-side TLS context with a certificate for this host. The caller owns one reference.
  ssl_ctx_st* context_for(const std::string& host);

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace squall
