#include "runner/session/secrets.hpp"

namespace squall::runner {

void Secrets::add(const Shape& shape, const Value& value) {
  texts_.add(mask_secrets(shape, value, no_echo_.get()).secrets);
}

void Secrets::add_named(const Value& value) {
  texts_.add(mask_secrets(value, no_echo_.get()).secrets);
}

}  // namespace squall::runner
