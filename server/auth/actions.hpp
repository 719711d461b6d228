#pragma once

#include <optional>
#include <string>

#include "engine/record.hpp"

// AWS's table of one service's actions and resource types: see scripts/derive/iam_actions.py.
namespace squall {

// models/iam/requests.yaml
const Value& request_mappings();

class ActionTable {
 public:
  // By IAM prefix. Loaded on first use, from any thread.
  static const ActionTable& of(Text prefix);

  bool has_action(Text name) const { return table_["actions"].has(name); }
  // Types that differ only after a slash, as listener/app and listener/net do, are one family.
  Value families(Text action, bool only_required) const;
  const Value& condition_keys(Text action) const { return table_["actions"][action]["keys"]; }

  struct Match {
    std::string family;
    std::string pattern;  // the ARN with `*` for each id that AWS makes up
  };
  // By the template that fits the ARN most closely.
  std::optional<Match> classify(Text arn) const;

  // For a resource that was not found: the family's ARN, filled in from the request, with `*` for
  // what that does not give.
  std::string arn_from_request(Text family, const Scope& scope, const Value& input) const;

 private:
  explicit ActionTable(Value table) : table_(std::move(table)) {}

  Value table_;
};

}  // namespace squall
