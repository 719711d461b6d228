#include <doctest/doctest.h>

#include "base/json.hpp"
#include "scenario/bindings.hpp"

namespace squall {
namespace {

std::string mismatch_of(Text pattern, Text actual) {
  return find_mismatch(parse_json(pattern), parse_json(actual)).value_or("");
}

TEST_CASE("a pattern matches what contains it") {
  const std::pair<const char*, const char*> matching[] = {
      {R"({"A": "w?b-*"})", R"({"A": "wéb-1", "B": 2})"},
      {R"("[a]")", R"("[a]")"},
      {R"("a\\*")", R"("a*")"},
      {R"("[]")", R"("[ ]\n")"},
      {R"([])", R"("[]\n")"},
      {R"("{\"a\":1,\"b\":2}")", R"("{\"b\": 2, \"a\": 1}")"},
      {R"({"a": [1]})", R"("%7B%22a%22%3A%5B2%2C1%5D%7D")"},
      {R"([{"K": "b"}, {"K": "a"}])", R"([{"K": "a", "V": 1}, {"K": "c"}, {"K": "b"}])"},
      {R"({"A": [], "B": null, "C": {"D": null}})", R"({})"},
      {R"({"A": "*"})", R"({"A": {}})"},
      {R"([80, "443", "4.10", true])", R"(["80", 443, 4.1, "true"])"},
  };
  for (const auto& pair : matching) {
    INFO(std::string(pair.first));
    CHECK(mismatch_of(pair.first, pair.second).empty());
  }
}

TEST_CASE("a mismatch names the member and both values") {
  CHECK(mismatch_of(R"({"A": "web-*"})", R"({"A": "web"})") == R"(A was "web", not "web-*")");
  CHECK(mismatch_of(R"({"A": "a\\*"})", R"({"A": "ab"})") == R"(A was "ab", not "a\*")");
  CHECK(mismatch_of(R"({"A": "[ab]"})", R"({"A": "a"})") == R"(A was "a", not "[ab]")");
  CHECK(mismatch_of(R"({"A": "*"})", "{}") == R"(A was absent, not "*")");
  CHECK(mismatch_of(R"({"A": {}})", "{}") == "A was absent, not {}");
  CHECK(mismatch_of(R"({"A": null})", R"({"A": false})") == "A was false, not absent");
  CHECK(mismatch_of(R"({"A": []})", R"({"A": [1]})") == "A was [1], not []");
  CHECK(mismatch_of(R"({"A": [{"K": 1}]})", R"({"A": [{"K": 2}]})") == "A.0.K was 2, not 1");
  CHECK(mismatch_of(R"({"A": [3]})", R"({"A": [1, 2]})") ==
        "A had no element like 3: it was [1,2]");
  CHECK(mismatch_of(R"({"A": {"b": 1}})", R"({"A": "{\"b\": 2}"})") == "A.b was 2, not 1");
}

TEST_CASE("a look-up that is a whole string keeps its type") {
  const Value bindings = parse_json(R"({"vpc": {"Ids": ["a", "b"], "Size": 3}})");
  const Value written =
      parse_json(R"({"${{vpc.Ids.1}}": ["${{ vpc.Ids }}", "${{ vpc.Size }}-${{ vpc.Ids.0 }}"]})");
  CHECK(to_json(substitute(written, bindings)) == R"({"b":[["a","b"],"3-a"]})");
}

TEST_CASE("a look-up with no value says what is there") {
  const Value bindings = parse_json(R"({"output": {"role_name": "web", "ids": []}})");
  CHECK_THROWS_WITH_AS(
      substitute("${{ output.rolename }}", bindings),
      R"(${{ output.rolename }} has no value: output has no "rolename". Did you mean "role_name"?)",
      UnboundName);
  CHECK_THROWS_WITH(substitute("${{ output.ids.0 }}", bindings),
                    "${{ output.ids.0 }} has no value: output.ids is a list of 0.");
}

}  // namespace
}  // namespace squall
