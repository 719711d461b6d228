#pragma once

#include <string>
#include <vector>

#include "runner/authoring/logged_calls.hpp"

namespace squall::authoring {

// Makes text from someone's log fit to publish.
class Scrubber {
 public:
  // Learns the secrets that the requests hold, since messages may repeat them.
  explicit Scrubber(const std::vector<LoggedCall>& calls);

  // Each account id gets a stand-in of its own: the first, squall's default account.
  std::string clean(Text text);
  // Cleaned, as a YAML scalar.
  std::string scalar(Text text);

 private:
  void learn_secrets(const Shape& shape, const Value& value, bool secret);
  std::string replace_accounts(Text text);

  std::vector<std::string> secrets_;
  std::vector<std::string> accounts_;
};

// Quoted unless it is a plain word.
std::string yaml_scalar(Text text);

}  // namespace squall::authoring
