#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/value.hpp"

namespace squall::runner {

// The outline of an HCL file: enough to find and remove items. Nothing is evaluated.
struct HclItem {
  std::string name;
  std::vector<std::string> labels;
  bool is_block = false;
  // An attribute's value, if that is one string with no interpolation.
  std::optional<std::string> literal;
  // A block's contents, or the members of an attribute's value if that is an object.
  std::vector<HclItem> body;
  // Its bytes in the source, with the comma that follows an object's member.
  std::size_t begin = 0;
  std::size_t end = 0;

  // The literal of the attribute with this name in `body`, or "".
  std::string literal_of(Text attribute) const;
};

struct HclOutline {
  std::vector<HclItem> items;
  // Every quoted string, at any depth, as written.
  std::vector<std::string> strings;
};

// Never fails: Terraform says best what is wrong with a file.
HclOutline outline_hcl(Text source);

// Overwrites the item with spaces, so that all else keeps its line and column.
void blank_out(std::string& source, const HclItem& item);

std::string hcl_quote(Text text);

}  // namespace squall::runner
