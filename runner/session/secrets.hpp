#pragma once

#include <memory>
#include <string>

#include "secrets/masking.hpp"
#include "secrets/secret_texts.hpp"

namespace squall::runner {

// The secrets that a run has seen, so that they can be hidden wherever else they turn up: in
// Terraform's output, an error message or a failed check.
class Secrets {
 public:
  // From now on, the parameters that this server's templates declare NoEcho count too.
  void follow(std::shared_ptr<const NoEchoNames> no_echo) { no_echo_ = std::move(no_echo); }

  // Every string in it.
  void add(const Value& value) { texts_.add(value); }
  // Those that the journal would mask.
  void add(const Shape& shape, const Value& value);
  // Those under a name that looks secret, in what no model describes.
  void add_named(const Value& value);

  std::string hidden_in(std::string text) const { return texts_.hidden_in(std::move(text)); }
  Value hidden_in(const Value& value) const { return texts_.hidden_in(value); }

 private:
  std::shared_ptr<const NoEchoNames> no_echo_;
  SecretTexts texts_;
};

}  // namespace squall::runner
