#include <algorithm>

#include "base/json.hpp"
#include "base/regex.hpp"
#include "base/text.hpp"
#include "protocol/model.hpp"
#include "scenario/sections.hpp"

namespace squall {
namespace {

std::vector<std::string> condition_operators() {
  std::vector<std::string> names = {"StringEquals",
                                    "StringNotEquals",
                                    "StringEqualsIgnoreCase",
                                    "StringNotEqualsIgnoreCase",
                                    "StringLike",
                                    "StringNotLike",
                                    "ArnEquals",
                                    "ArnNotEquals",
                                    "ArnLike",
                                    "ArnNotLike",
                                    "IpAddress",
                                    "NotIpAddress",
                                    "Bool",
                                    "BinaryEquals",
                                    "Null"};
  for (const char* type : {"Numeric", "Date"}) {
    for (const char* test : {"Equals", "NotEquals", "LessThan", "LessThanEquals", "GreaterThan",
                             "GreaterThanEquals"}) {
      names.push_back(concat(type, test));
    }
  }
  return names;
}

void check_policy_condition(Reader& reader, const YamlNode& condition) {
  const std::vector<std::string> operators = condition_operators();
  for (const YamlNode& key : condition.keys) {
    std::string name = key.text;
    if (name.starts_with("ForAllValues:") || name.starts_with("ForAnyValue:")) {
      name = after_last(name, ':');
    }
    if (name.ends_with("IfExists")) name.erase(name.rfind("IfExists"));
    if (std::count(operators.begin(), operators.end(), name) == 0) {
      reader.refuse(key, concat("IAM has no condition operator ", describe(key), ".",
                                did_you_mean(name, operators)));
    }
    if (const YamlNode* tests = reader.submap(condition, key.text)) {
      for (const YamlNode& context_key : tests->keys) reader.scalars(*tests, context_key.text);
    }
  }
}

void check_policy_action(Reader& reader, const YamlNode& action) {
  if (!matches(R"(\*|[\w*?-]+:[\w*?]+)", action.text)) {
    reader.refuse(action, concat(describe(action), " is not an action such as iam:GetRole."));
    return;
  }
  const std::string prefix = action.text.substr(0, action.text.find(':'));
  for (const ServiceName& service : service_names()) {
    if (service.name != prefix || service.iam_prefix == prefix) continue;
    reader.refuse(action, concat("IAM has no prefix ", in_quotes(prefix), ". Did you mean \"",
                                 service.iam_prefix, action.text.substr(prefix.size()), "\"?"));
  }
}

void check_policy_statement(Reader& reader, const YamlNode& node) {
  if (!reader.is_section(node, "a statement", statement_keys())) return;
  reader.scalar(node, "Sid");
  reader.require(node, "a statement", "Effect");
  reader.text_like(node, "Effect", "Allow|Deny", "Allow or Deny");
  const std::string actions = reader.one_key_of(node, "a statement", {"Action", "NotAction"});
  for (const YamlNode* action : reader.scalars(node, actions)) check_policy_action(reader, *action);
  const std::string arns = reader.one_key_of(node, "a statement", {"Resource", "NotResource"});
  for (const YamlNode* arn : reader.scalars(node, arns)) {
    if (arn->text == "*" || arn->text.starts_with("arn:")) continue;
    reader.refuse(*arn, concat("a resource must be an ARN or \"*\", not ", describe(*arn), "."));
  }
  if (const YamlNode* condition = reader.submap(node, "Condition")) {
    check_policy_condition(reader, *condition);
  }
}

// IAM reads every scalar as a string.
Value policy_value(Reader& reader, const YamlNode& node) {
  if (contains(node.text, "${{")) reader.refuse(node, "${{ }} does not work in \"caller\".");
  if (node.kind == YamlNode::Kind::scalar) return node.text;
  Value result = node.kind == YamlNode::Kind::list ? list() : object();
  for (std::size_t index = 0; index < node.items.size(); ++index) {
    Value item = policy_value(reader, node.items[index]);
    if (result.is_list()) {
      result.push(std::move(item));
    } else {
      result.append(node.keys[index].text, std::move(item));
    }
  }
  return result;
}

void move_to_place_of(YamlNode& node, const YamlNode& place) {
  node.line = place.line;
  node.column = place.column;
  for (YamlNode& key : node.keys) move_to_place_of(key, place);
  for (YamlNode& item : node.items) move_to_place_of(item, place);
}

Value read_policy(Reader& reader, const YamlNode& node) {
  if (node.kind == YamlNode::Kind::scalar && trim(node.text).starts_with('{')) {
    try {
      YamlNode parsed = parse_yaml(to_json(parse_json(node.text)));
      move_to_place_of(parsed, node);
      return read_policy(reader, parsed);
    } catch (const std::runtime_error& error) {
      reader.refuse(node, concat("this policy is not valid JSON: ", error.what()));
      return {};
    }
  }
  if (!reader.is_section(node, "a policy", policy_keys())) return {};
  reader.text_like(node, "Version", "2012-10-17|2008-10-17", "2012-10-17");
  if (const YamlNode* statements = reader.require(node, "a policy", "Statement")) {
    const bool several = statements->kind == YamlNode::Kind::list;
    for (const YamlNode& item : several ? std::span(statements->items) : std::span(statements, 1)) {
      check_policy_statement(reader, item);
    }
  }
  return policy_value(reader, node);
}

}  // namespace

Value read_caller(Reader& reader, const YamlNode& owner) {
  const YamlNode* node = owner.find("caller");
  if (node == nullptr || !reader.is_section(*node, "\"caller\"", caller_keys())) return {};
  reader.require(*node, "\"caller\"", "policies");
  Value policies = list();
  for (const YamlNode& item : reader.items(*node, "policies")) {
    policies.push(read_policy(reader, item));
  }
  const YamlNode* boundary = node->find("boundary");
  return object({{"policies", policies},
                 {"boundary", boundary != nullptr ? read_policy(reader, *boundary) : Value()}});
}

}  // namespace squall
