#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/value.hpp"

namespace squall::authoring {

// The form of what stands before each line of one program's output: a CI job's time stamp, a
// container's name, a quotation mark. Times, numbers and spacing may differ from line to line.
class LinePrefix {
 public:
  explicit LinePrefix(Text sample);

  // How much of the line the prefix takes; nothing if the line has another.
  std::optional<std::size_t> length_in(Text line) const;
  bool operator==(const LinePrefix&) const = default;

 private:
  std::vector<std::string> tokens_;  // "" for one that varies
};

}  // namespace squall::authoring
