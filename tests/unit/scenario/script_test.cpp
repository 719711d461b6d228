#include "scenario/script.hpp"

#include <doctest/doctest.h>

#include "base/json.hpp"
#include "base/text.hpp"
#include "protocol/model.hpp"

namespace squall {
namespace {

Scenario scenario_with(Text yaml) {
  return parse_scenario(concat("squall: 1\n", yaml), "tests/scenario.yaml");
}

bool fires_for_role(Script& script, const std::string& name) {
  const Value input = object({{"RoleName", name}});
  const std::string account(default_account);
  return script.fire({*find_operation("iam:GetRole"), input, account, 0}).has_value();
}

TEST_CASE("a rule with per remembers every value") {
  Script script(
      scenario_with("rules: [{call: iam:GetRole, per: RoleName, times: 1, deny: true}]").rules, {});
  for (int index = 0; index <= 10'000; ++index) fires_for_role(script, concat(index));
  CHECK_FALSE(fires_for_role(script, "1"));
  CHECK_FALSE(fires_for_role(script, "0"));
  CHECK(fires_for_role(script, "new"));
}

TEST_CASE("a copy of a script counts for itself") {
  Script script(scenario_with("rules: [{call: iam:GetRole, times: 1, deny: true}]").rules, {});
  Script copy = script;
  CHECK(fires_for_role(script, "web"));
  CHECK_FALSE(fires_for_role(script, "web"));
  CHECK(fires_for_role(copy, "web"));
}

TEST_CASE("a rule matches nothing until the names in its effect are bound") {
  Script script(scenario_with(R"(
rules: [{call: iam:GetRole, patch: {set: {Role.Arn: "${{ output.arn }}"}}}]
steps: [{terraform: apply}])")
                    .rules,
                {});
  CHECK_FALSE(fires_for_role(script, "web"));
  CHECK(script.never_fired({}).at(0) ==
        "rule 1 (scenario.yaml:3) never fired. ${{ output.arn }} has no value: nothing is named "
        "\"output\" yet.");
  script.bind(parse_json(R"({"output": {"arn": "x"}})"));
  CHECK(fires_for_role(script, "web"));
  CHECK(script.never_fired({}).empty());
}

TEST_CASE("a step's line is split as a shell would, with look-ups kept whole") {
  const Scenario scenario = scenario_with(R"(
steps:
  - terraform: apply
  - terraform: import  -var "a=b \"c\"" 'x.y["k"]' one\ word '' id-${{ output.id }})");
  CHECK(join(scenario.steps.at(1).arguments, "|") ==
        R"(import|-var|a=b "c"|x.y["k"]|one word||id-${{ output.id }})");
}

TEST_CASE("untyped scalars keep their spelling") {
  const Scenario scenario = scenario_with(R"(
providers: {4.10: fixed}
steps:
  - terraform: apply
    vars: {a: 4.10, b: 012345670123, c: no, d: 3, e: true, f: null, g: 12345678901234567890123})");
  CHECK(scenario.verdicts.at(0).provider == "4.10");
  CHECK(to_json(scenario.steps.at(0).vars) ==
        R"({"a":"4.10","b":"012345670123","c":"no","d":3,"e":true,"f":null,)"
        R"("g":"12345678901234567890123"})");
}

TEST_CASE("a caller's policy is the same as YAML and as JSON text") {
  const Value policies = scenario_with(R"(
caller:
  policies:
    - Statement: {Effect: Deny, Action: "*", Resource: "*", Condition: {Null: {aws:a: true}}}
    - '{"Statement": {"Effect": "Deny", "Action": "*", "Resource": "*",
                      "Condition": {"Null": {"aws:a": "true"}}}}')")
                             .caller["policies"];
  CHECK(policies.at(0).at_path("Statement.Condition.Null.aws:a").str() == "true");
  CHECK(to_json(policies.at(0)) == to_json(policies.at(1)));
}

}  // namespace
}  // namespace squall
