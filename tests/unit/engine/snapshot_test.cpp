#include "engine/snapshot.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/text.hpp"

using namespace squall;

namespace {

using PlainMap = std::map<std::string, std::int64_t>;

PlainMap contents_of(const Snapshot& snapshot, const std::string& prefix) {
  PlainMap found;
  snapshot.scan(prefix, [&found](const Snapshot::Entry& entry) {
    REQUIRE((found.empty() || found.rbegin()->first < entry.key));
    found[entry.key] = entry.value.integer();
    return true;
  });
  return found;
}

}  // namespace

TEST_CASE("a snapshot agrees with std::map, and its copies never change") {
  Snapshot snapshot;
  PlainMap expected;
  std::vector<std::pair<Snapshot, PlainMap>> history;
  for (std::int64_t step = 0; step < 5000; ++step) {
    const std::uint64_t draw = stable_hash_text("step", static_cast<std::uint64_t>(step));
    const std::string key = std::to_string(draw % 700);
    if (draw / 700 % 3 == 0) {
      snapshot.erase(key);
      expected.erase(key);
    } else {
      snapshot.put({.key = key, .value = step});
      expected[key] = step;
    }
    if (step % 250 == 0) history.emplace_back(snapshot, expected);
  }
  for (auto& [copy, then] : history) {
    CHECK(contents_of(copy, "") == then);
    std::erase_if(then, [](const auto& entry) { return !entry.first.starts_with("4"); });
    CHECK(contents_of(copy, "4") == then);
    CHECK(copy.count("4") == then.size());
    const Snapshot::Entry* first = copy.first("4");
    CHECK((first != nullptr ? first->key : "") == (then.empty() ? "" : then.begin()->first));
  }
}

TEST_CASE("a scan starts at any key, in either direction") {
  Snapshot snapshot;
  std::set<std::string> keys;
  for (int number = 0; number < 500; number += 7) keys.insert(std::to_string(number));
  for (const std::string& key : keys) snapshot.put({.key = key});
  for (int number = 0; number < 600; ++number) {
    const std::string from = std::to_string(number);
    for (const bool backwards : {false, true}) {
      std::vector<std::string> expected;
      for (const std::string& key : keys) {
        if (key.starts_with("3") && (backwards ? key <= from : key >= from))
          expected.push_back(key);
      }
      if (backwards) std::reverse(expected.begin(), expected.end());
      std::vector<std::string> found;
      snapshot.scan_from("3", from, backwards, [&found](const Snapshot::Entry& entry) {
        found.push_back(entry.key);
        return true;
      });
      CHECK(found == expected);
    }
  }
}

TEST_CASE("keys may be empty, hold any byte, and start with one another") {
  using namespace std::string_literals;
  const PlainMap expected{{"", 0},       {"\0"s, 1},   {"a", 2},  {"a\0"s, 3},
                          {"a\0\0"s, 4}, {"a\0b"s, 5}, {"ab", 6}, {"a\xff", 7}};
  Snapshot snapshot;
  for (const auto& [key, number] : expected) snapshot.put({.key = key, .value = number});
  CHECK(contents_of(snapshot, "") == expected);
  CHECK(snapshot.count("a\0"s) == 3);
  CHECK(snapshot.count("b") == 0);
  CHECK(snapshot.find("a\0\0\0"s) == nullptr);
  for (const auto& [key, number] : expected) {
    CHECK(snapshot.first("")->key == key);
    snapshot.erase(key);
  }
  CHECK(snapshot.first("") == nullptr);
}

TEST_CASE("keys that arrive in order do not make a snapshot a chain") {
  // Unbalanced, this would overflow the stack.
  Snapshot snapshot;
  for (int i = 0; i < 60'000; ++i) snapshot.put({.key = std::to_string(1'000'000 + i)});
  CHECK(snapshot.count("1") == 60'000);
}
