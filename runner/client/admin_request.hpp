#pragma once

#include <string>

#include "base/time.hpp"

namespace squall::runner {

struct AdminAnswer {
  std::string problem;  // "" if the answer was 200
  std::string body;
};

// GET /_squall/ROUTE from a server, tried again until `patience` has passed.
AdminAnswer ask_server(const std::string& host, const std::string& port, Text route,
                       Millis patience);

}  // namespace squall::runner
