#include "base/value.hpp"

#include <doctest/doctest.h>

#include "base/json.hpp"

using namespace squall;

TEST_CASE("changing a copy of a value leaves the original alone") {
  const Value original = parse_json(R"({"a":{"b":[1,2]}})");
  Value copy = original;
  copy.set_path("a.b.1", "two");
  copy.edit("a").set("c", true);
  CHECK(to_json(original) == R"({"a":{"b":[1,2]}})");
  CHECK(to_json(copy) == R"({"a":{"b":[1,"two"],"c":true}})");
}

TEST_CASE("a value may be written from one of its own parts") {
  Value value = parse_json(R"({"a":{"a":1,"b":2},"l":[3,4,3]})");
  value.update(value["a"]);
  value.edit("l").remove(value["l"].at(0));
  value.set("self", value);
  CHECK(to_json(value) == R"({"a":1,"l":[4],"b":2,"self":{"a":1,"l":[4],"b":2}})");
}

TEST_CASE("null leaves a member out, and reads as nothing") {
  Value value = object({{"a", 1}, {"b", Value()}});
  value.set_path("x.y", {});
  CHECK(to_json(value) == R"({"a":1})");
  CHECK(value.at_path("x.0.y").str().empty());
  CHECK(value["b"].begin() == value["b"].end());
}

TEST_CASE("equality and hashing ignore the order of members, but not of items") {
  const Value first = parse_json(R"({"a":1,"b":[1,2]})");
  CHECK(first == parse_json(R"({"b":[1,2],"a":1.0})"));
  CHECK(stable_hash(first) == stable_hash(parse_json(R"({"b":[1,2],"a":1.0})")));
  CHECK(first != parse_json(R"({"a":1,"b":[2,1]})"));
  CHECK(stable_hash(first) != stable_hash(parse_json(R"({"a":1,"b":[2,1]})")));
  CHECK(parse_json(R"({"a":null})") != parse_json(R"({"b":null})"));
  CHECK(Value(true) != Value(false));
}

TEST_CASE("a merge patch replaces lists, merges objects and removes nulls") {
  const Value result = merged(parse_json(R"({"a":{"x":1,"y":2},"l":[1],"gone":1})"),
                              parse_json(R"({"a":{"y":3},"l":[2],"gone":null})"));
  CHECK(to_json(result) == R"({"a":{"x":1,"y":3},"l":[2]})");
}

TEST_CASE("JSON keeps numbers, text and empty containers") {
  const char* text =
      R"({"n":[1700000000.123,-9007199254740993,1e+30],"s":"é\"\n\u0001","e":[{},[]]})";
  CHECK(to_json(parse_json(text)) == text);
  CHECK(to_json(Value("a\xff")) == R"("a\ufffd")");
  CHECK(to_pretty_json(parse_json(R"({"a":[1],"b":{}})")) ==
        "{\n  \"a\": [\n    1\n  ],\n  \"b\": {}\n}");
}

TEST_CASE("of two JSON members with one name the last wins, in an object of any size") {
  for (const int others : {0, 100}) {
    std::string text = R"({"a":1,)";
    for (int i = 0; i < others; ++i) text += "\"k" + std::to_string(i) + "\":0,";
    const Value value = parse_json(text + R"("a":2})");
    CHECK(value["a"].integer() == 2);
    CHECK(value.size() == others + 1);
  }
}

TEST_CASE("bad JSON is refused with its place") {
  CHECK_THROWS_WITH(parse_json("[1,]"), "Invalid JSON at offset 3: Invalid value.");
  CHECK_FALSE(try_parse_json(std::string(100'000, '[')));
  CHECK_FALSE(try_parse_json("1e999"));
  CHECK_FALSE(try_parse_json(std::string("{}\0x", 4)));
}
