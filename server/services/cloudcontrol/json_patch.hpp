#pragma once

#include <string>
#include <vector>

#include "base/value.hpp"

// JSON Patch (RFC 6902). Whatever is wrong with a patch is a ValidationException.
namespace squall::cloudcontrol {

// The keys and indexes of a JSON Pointer (RFC 6901), unescaped.
using Pointer = std::vector<std::string>;

struct PatchOperation {
  std::string op;
  Pointer path;
  Pointer from;  // of `move` and `copy`
  Value value;   // of `add`, `replace` and `test`
};

using Patch = std::vector<PatchOperation>;

Patch parse_patch(Text document);
Value patched(Value target, const Patch& patch);

}  // namespace squall::cloudcontrol
