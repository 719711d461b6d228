#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <vector>

#include "base/value.hpp"

namespace squall {

// A YAML document with aliases and merge keys expanded. Scalars stay text, because only the
// reader knows whether `012345670123` or `no` is meant as a string.
struct YamlNode {
  enum class Kind : std::uint8_t { null, scalar, list, map };

  Kind kind = Kind::null;
  std::string text;             // of a scalar
  bool quoted = false;          // or a block scalar: certainly a string
  std::string tag;              // "!Ref"; empty if none was written
  int line = 0;                 // from 1
  int column = 0;               // from 1
  std::vector<YamlNode> keys;   // of a map
  std::vector<YamlNode> items;  // of a list, or a map's values in the order of `keys`

  const YamlNode* find(Text key) const;
};

struct YamlError : std::runtime_error {
  YamlError(const std::string& message, int at_line, int at_column)
      : std::runtime_error(message), line(at_line), column(at_column) {}
  int line;
  int column;
};

// Refuses duplicate keys, tabs as indentation, cycles and runaway alias expansion.
YamlNode parse_yaml(Text text);

// Types plain scalars as JSON would: `true`, `false` and decimal numbers with no leading zero.
Value to_value(const YamlNode& node);

}  // namespace squall
