#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "protocol/model.hpp"
#include "scenario/reader.hpp"

namespace squall {

// Values in a scenario, held against the shapes of the API models.

// Where a path such as "Roles.0.Arn" or "Roles.*.Arn" leads: a shape, or else why it is wrong.
struct PathEnd {
  const Shape* shape = nullptr;
  std::string problem;
};

// `owner` is what messages call the root.
PathEnd follow_path(const Shape& root, Text owner, Text path);

// In the first of these that has the path; null if none has.
const Shape* shape_at(const std::vector<const Shape*>& roots, Text path);

// The request or the answer of some operations.
struct Side {
  std::string owner;
  std::vector<const Shape*> shapes;
};

Side inputs_of(const CallSet& calls);
Side outputs_of(const CallSet& calls);

// The shape at a path in the first of the side's shapes that has it; else null, and a mistake.
const Shape* read_path(Reader& reader, const YamlNode& path, const Side& side);

enum class Use : std::uint8_t {
  request,
  answer,           // AWS strays from its own enums, so they are not enforced
  request_pattern,  // globs, null for absent, and nothing is required
  answer_pattern,
};

Value read_shaped(Reader& reader, const YamlNode& node, const Shape& shape, Text name, Use use);

// A map, each of whose members must fit one of the side's shapes.
Value read_pattern(Reader& reader, const YamlNode& map, const Side& side, Use use);

// For what no model describes. A number whose spelling would be lost, such as 4.10, stays text.
Value read_untyped(Reader& reader, const YamlNode& node);

// With the scalar types that the shape wants, where they can be had.
Value conformed(const Value& value, const Shape& shape);

}  // namespace squall
