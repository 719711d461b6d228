#pragma once

#include <memory>
#include <set>
#include <string>

#include "base/value.hpp"

namespace squall {

class WordFinder;

// Known secrets, to be hidden wherever they turn up: whole or line by line, escaped, wrapped or in
// base64. Hiding is linear in the text however many there are, after one pass over them all
// whenever some were added.
class SecretTexts {
 public:
  // Every string and number in it.
  void add(const Value& value);

  std::string hidden_in(std::string text) const;
  Value hidden_in(const Value& value) const;

 private:
  void add_text(std::string_view text);
  void add_form(std::string form);

  std::set<std::string> forms_;
  mutable std::shared_ptr<const WordFinder> finder_;  // null while out of date
};

}  // namespace squall
