#pragma once

#include <string>
#include <vector>

#include "engine/record.hpp"
#include "protocol/model.hpp"

// How a resource type is made of calls to its native API. models/cloudcontrol/README.md gives the
// form in which it is written.
namespace squall::cloudcontrol {

struct NativeStep {
  const OperationModel* operation = nullptr;
  // The request:
  Value with;
  Value defaults;
  Value when;
  bool whole = false;
  bool home_region_only = false;
  // The answer:
  std::string from;
  Value where;
  Value unless;
  Value take;
};

using NativeSteps = std::vector<NativeStep>;

// A property whose items are added and removed by calls of their own.
struct NativePart {
  std::string property;
  NativeSteps read;
  NativeSteps add;
  NativeSteps remove;
  NativeSteps set_attributes;
  bool first_with_create = false;
  bool blocks_delete = false;
};

struct Mapping {
  std::string name_property;
  Value names;
  Value kept;
  const ResourceType* awaited = nullptr;
  NativeSteps create;
  NativeSteps read;
  NativeSteps update;
  NativeSteps remove;
  NativeSteps list;
  std::vector<NativePart> parts;
};

// Null if the type is not mapped.
const Mapping* find_mapping(Text type_name);

// The pattern with each "$Path" or "$Path after SEPARATOR" in it replaced from `source`. An object
// none of whose members is found is itself left out.
Value filled(const Value& pattern, const Value& source);
// Whether the pattern refers to this member of its source.
bool refers_to(const Value& pattern, Text member);
// What a dotted path leads to, where `*` is every item of a list.
Value looked_up(const Value& source, Text path);

}  // namespace squall::cloudcontrol
