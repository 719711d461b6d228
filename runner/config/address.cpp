#include "runner/config/address.hpp"

#include <algorithm>
#include <optional>
#include <vector>

#include "base/text.hpp"

namespace squall::runner {

namespace {

struct AddressPart {
  std::string name;
  std::optional<std::string> key;
};

std::vector<AddressPart> parts_of(Text address) {
  std::vector<AddressPart> parts(1);
  bool in_key = false;
  bool in_quotes = false;
  for (const char letter : trim(address)) {
    AddressPart& part = parts.back();
    if (!in_key && letter == '.') {
      parts.emplace_back();
    } else if (!in_key && letter == '[') {
      in_key = true;
      part.key = "";
    } else if (!in_key) {
      part.name += letter;
    } else if (letter == '"' || letter == '\'') {
      in_quotes = in_quotes != (letter == '"');
    } else if (letter == ']' && !in_quotes) {
      in_key = false;
    } else {
      part.key = part.key.value_or("") + letter;
    }
  }
  return parts;
}

}  // namespace

bool address_covers(Text wide, Text narrow) {
  const std::vector<AddressPart> outer = parts_of(wide);
  const std::vector<AddressPart> inner = parts_of(narrow);
  const bool is_module = outer.size() >= 2 && outer[outer.size() - 2].name == "module";
  if (outer.size() > inner.size() || (outer.size() < inner.size() && !is_module)) return false;
  return std::equal(outer.begin(), outer.end(), inner.begin(), [](const auto& a, const auto& b) {
    return a.name == b.name && (!a.key || !b.key || a.key == b.key);
  });
}

}  // namespace squall::runner
