#pragma once

#include <exception>
#include <string>
#include <utility>

#include "base/value.hpp"

namespace squall {

// A refusal, as the client will see it. Handlers throw it.
struct ApiError : std::exception {
  ApiError(std::string wire_code, std::string text, int http_status = 0, Value other_members = {})
      : code(std::move(wire_code)),
        message(std::move(text)),
        status(http_status),
        members(std::move(other_members)) {}

  const char* what() const noexcept override { return message.c_str(); }

  std::string code;  // as on the wire: "NoSuchEntity", not "NoSuchEntityException"
  std::string message;
  int status;     // 0: what the model gives this code, else 400
  Value members;  // further members of the error's shape
};

}  // namespace squall
