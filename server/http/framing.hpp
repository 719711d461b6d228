#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "protocol/http_message.hpp"

namespace squall {

constexpr std::uint32_t max_header_bytes = 64 << 10;
constexpr std::uint64_t max_body_bytes = 64 << 20;

// Turns a connection's bytes into requests, one after another.
class RequestReader {
 public:
  enum class Result : std::uint8_t { incomplete, expects_continue, complete, refused };

  RequestReader();
  ~RequestReader();

  // Takes what it can from the front of `input`.
  Result read(std::string& input);
  bool is_midway() const;

  // After `complete`, until the next read.
  const HttpRequest& request() const;
  bool keep_alive() const;
  // After `refused`, when the connection can only be closed.
  HttpResponse refusal() const;

 private:
  class Parser;
  std::unique_ptr<Parser> parser_;
};

struct Framing {
  std::string_view date;
  bool keep_alive = true;
  bool is_head = false;
};

void append_response(std::string& out, const HttpResponse& response, const Framing& framing);

HttpResponse plain_response(int status, Text message);

}  // namespace squall
