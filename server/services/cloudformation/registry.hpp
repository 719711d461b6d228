#pragma once

#include <string>
#include <vector>

#include "engine/call.hpp"

// The resource types that an account can use: AWS's, and those that a scenario adds.
namespace squall::cloudformation {

struct RegisteredType {
  std::string name;  // "AWS::SageMaker::Domain"
  Value schema;
  std::string text;  // the schema as it was given, if it was given as text

  bool is_private() const { return !name.starts_with("AWS::") && !name.starts_with("Alexa::"); }
};

// The only version of a private type. A public one has none.
constexpr std::string_view private_version = "00000001";

// Throws TypeNotFoundException for a type or version that is not there.
RegisteredType get_type(const Call& call, Text name, Text version = "");
ApiError type_not_found(Text name);

// Sorted.
std::vector<std::string> type_names(const Call& call);

// Whether the type has a handler for "create", "read", "update", "delete" or "list". A schema that
// names no handlers has them all.
bool has_handler(const Value& schema, Text action);

}  // namespace squall::cloudformation
