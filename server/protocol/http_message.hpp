#pragma once

#include <string>
#include <vector>

#include "base/value.hpp"

namespace squall {

struct Header {
  std::string name;
  std::string value;
};

struct HttpRequest {
  std::string method;
  std::string target;  // the path and query, as sent
  std::vector<Header> headers;
  std::string body;
  bool is_for_proxy = false;  // the client sent a whole URL

  // Whatever the case of the name; "" if absent.
  std::string_view header(Text name) const;
  std::string_view path() const;
  // Decoded, as an object of strings.
  Value query() const;
};

// The HTTP layer adds Date, and Content-Length unless it is given (as for HEAD).
struct HttpResponse {
  int status = 200;
  std::vector<Header> headers;
  std::string body;
};

}  // namespace squall
