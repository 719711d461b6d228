#include "services/cloudformation/json_schema.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "base/encoding.hpp"
#include "base/json.hpp"
#include "base/regex.hpp"
#include "base/text.hpp"
#include "protocol/api_error.hpp"

namespace squall::cloudformation {
namespace {

// A schema can refer to itself without end.
constexpr int longest_reference_chain = 16;
constexpr int deepest_check = 2 * max_nesting;
constexpr int most_checks = 1'000'000;

using Faults = std::vector<std::string>;

const char* json_type_of(const Value& value) {
  if (value.is_bool()) return "Boolean";
  if (value.is_number()) return value.is_integer() ? "Integer" : "Double";
  if (value.is_string()) return "String";
  if (value.is_list()) return "JSONArray";
  return value.is_object() ? "JSONObject" : "Null";
}

const char* json_type_called(Text type) {
  if (type == "array") return "JSONArray";
  if (type == "object") return "JSONObject";
  if (type == "string") return "String";
  if (type == "boolean") return "Boolean";
  if (type == "integer") return "Integer";
  return type == "number" ? "Number" : "Null";
}

bool is_whole(double number) {
  constexpr double rounding = 1e-9;
  return std::abs(number - std::round(number)) < rounding;
}

bool is_of_type(const Value& value, Text type) {
  if (type == "number") return value.is_number();
  if (type == "integer") return value.is_number() && is_whole(value.number());
  return std::string_view(json_type_called(type)) == json_type_of(value);
}

bool has_repeats(const Value& items) {
  std::map<std::uint64_t, const Value*> seen;
  return std::any_of(items.begin(), items.end(), [&](const Value& item) {
    const auto [earlier, is_new] = seen.emplace(stable_hash(item), &item);
    return !is_new && *earlier->second == item;
  });
}

// One value held against one node.
struct Subject {
  const Value& node;
  const Value& value;
  const std::string& path;
  Faults& faults;

  template <typename... Pieces>
  void fault(const Pieces&... pieces) const {
    faults.push_back(concat(path, ": ", pieces...));
  }
};

void check_count(const Subject& subject, std::size_t count, Text keyword, Text noun) {
  const Value& least = subject.node[concat("min", keyword)];
  const Value& most = subject.node[concat("max", keyword)];
  const auto found = static_cast<std::int64_t>(count);
  if (found < least.integer())
    subject.fault("expected minimum ", noun, ": ", least, ", found: ", found);
  if (most.is_number() && found > most.integer()) {
    subject.fault("expected maximum ", noun, ": ", most, ", found: ", found);
  }
}

// A pattern that does not compile refuses nothing.
void check_string(const Subject& subject) {
  check_count(subject, count_characters(subject.value), "Length", "length");
  const Value& pattern = subject.node["pattern"];
  if (pattern.is_string() && !regex_matches_part(pattern, subject.value).value_or(true)) {
    subject.fault("failed validation constraint for keyword [pattern]");
  }
}

void check_number(const Subject& subject) {
  const double number = subject.value.number();
  const auto require = [&](Text keyword, const auto& holds) {
    const Value& limit = subject.node[keyword];
    if (!limit.is_number() || holds(limit.number())) return;
    subject.fault("failed validation constraint for keyword [", keyword, ']');
  };
  require("minimum", [&](double limit) { return number >= limit; });
  require("maximum", [&](double limit) { return number <= limit; });
  require("exclusiveMinimum", [&](double limit) { return number > limit; });
  require("exclusiveMaximum", [&](double limit) { return number < limit; });
  require("multipleOf", [&](double unit) { return unit <= 0 || is_whole(number / unit); });
}

bool check_type(const Subject& subject) {
  const Value& type = subject.node["type"];
  const Value types = type.is_string() ? list({type}) : type;
  std::vector<std::string> expected;
  for (const Value& allowed : types) {
    if (is_of_type(subject.value, allowed)) return true;
    expected.emplace_back(json_type_called(allowed));
  }
  if (expected.empty()) return true;
  subject.fault("expected type: ", join(expected, " or "),
                ", found: ", json_type_of(subject.value));
  return false;
}

void check_required(const Subject& subject, const Value& keys) {
  for (const Value& key : keys) {
    if (!subject.value.has(key)) subject.fault("required key [", key, "] not found");
  }
}

class SchemaChecker {
 public:
  explicit SchemaChecker(const Value& root) : root_(root) {}

  void check(const Value& node, const Value& value, const std::string& path, Faults& faults) {
    if (++checks_ > most_checks || ++depth_ > deepest_check) {
      throw ApiError("ValidationException",
                     "The model is too complex to check against its schema.");
    }
    const Subject subject{resolved(root_, node), value, path, faults};
    if (check_type(subject)) check_keywords(subject);
    --depth_;
  }

 private:
  void check_keywords(const Subject& subject) {
    const auto& [node, value, path, faults] = subject;
    if ((node.has("enum") && !node["enum"].contains(value)) ||
        (node.has("const") && node["const"] != value)) {
      subject.fault(value, " is not a valid enum value");
    }
    if (value.is_string()) check_string(subject);
    if (value.is_number()) check_number(subject);
    if (value.is_list()) check_list(subject);
    if (value.is_object()) check_object(subject);
    check_combinations(subject);
  }

  bool fits(const Value& node, const Value& value) {
    Faults faults;
    check(node, value, "", faults);
    return faults.empty();
  }

  void check_list(const Subject& subject) {
    const auto& [node, items, path, faults] = subject;
    check_count(subject, items.size(), "Items", "item count");
    if (node["uniqueItems"].is_true() && has_repeats(items)) {
      subject.fault("array items are not unique");
    }
    bool has_wanted_item = !node.has("contains");
    for (std::size_t index = 0; index < items.size(); ++index) {
      check(node["items"], items.at(index), concat(path, '/', index), faults);
      has_wanted_item = has_wanted_item || fits(node["contains"], items.at(index));
    }
    if (!has_wanted_item) subject.fault("expected at least one item to match 'contains'");
  }

  void check_object(const Subject& subject) {
    check_count(subject, subject.value.size(), "Properties", "size");
    check_required(subject, subject.node["required"]);
    for (const Member& member : subject.value.members()) {
      check_member(subject, member);
      const Value& needs = subject.node["dependencies"][member.key];
      check_required(subject, needs);
      if (needs.is_object()) check(needs, subject.value, subject.path, subject.faults);
    }
  }

  void check_member(const Subject& parent, const Member& member) {
    const std::string path = concat(parent.path, '/', member.key);
    bool is_known = parent.node["properties"].has(member.key);
    if (is_known) check(parent.node["properties"][member.key], member.value, path, parent.faults);
    for (const auto& [pattern, node] : parent.node["patternProperties"].members()) {
      if (!regex_matches_part(pattern, member.key).value_or(true)) continue;
      is_known = true;
      check(node, member.value, path, parent.faults);
    }
    if (is_known) return;
    const Value& others = parent.node["additionalProperties"];
    if (others == false) parent.fault("extraneous key [", member.key, "] is not permitted");
    if (others.is_object()) check(others, member.value, path, parent.faults);
  }

  void check_combinations(const Subject& subject) {
    const Value& node = subject.node;
    const Value& value = subject.value;
    for (const Value& part : node["allOf"]) check(part, value, subject.path, subject.faults);
    for (const std::string_view keyword : {"anyOf", "oneOf"}) {
      const Value& choices = node[keyword];
      if (!choices.is_list()) continue;
      const auto fitting = std::count_if(choices.begin(), choices.end(),
                                         [&](const Value& choice) { return fits(choice, value); });
      if (fitting == 0) {
        subject.fault("no subschema matched out of the total ", choices.size(), " subschemas");
      } else if (fitting > 1 && keyword == "oneOf") {
        subject.fault(fitting, " subschemas matched instead of one");
      }
    }
    if (node.has("not") && fits(node["not"], value)) {
      subject.fault("subject must not be valid against schema ", node["not"]);
    }
    if (node.has("if")) {
      check(node[fits(node["if"], value) ? "then" : "else"], value, subject.path, subject.faults);
    }
  }

  const Value& root_;
  int depth_ = 0;
  int checks_ = 0;
};

std::string broken_reference_below(const Value& root, const Value& node) {
  if (node["$ref"].is_string() && !resolved(root, node).is_object()) return node["$ref"].str();
  std::string found;
  for (const Value& item : node) {
    if (found.empty()) found = broken_reference_below(root, item);
  }
  for (const Member& member : node.members()) {
    if (found.empty()) found = broken_reference_below(root, member.value);
  }
  return found;
}

}  // namespace

std::vector<std::string> schema_faults(const Value& root, const Value& node, const Value& value) {
  Faults faults;
  SchemaChecker(root).check(node, value, "#", faults);
  return faults;
}

const Value& resolved(const Value& root, const Value& node) {
  static const Value nowhere{};
  const Value* found = &node;
  for (int step = 0; (*found)["$ref"].is_string(); ++step) {
    const std::string& reference = (*found)["$ref"].str();
    if (step == longest_reference_chain || !reference.starts_with("#/")) return nowhere;
    found = &root;
    for (const std::string& key : split(reference.substr(2), '/')) found = &(*found)[key];
  }
  return *found;
}

bool names_type(const Value& node, Text type) {
  return node["type"].str() == type || node["type"].contains(std::string(type));
}

std::string broken_reference(const Value& root) {
  return broken_reference_below(root, root.pick({"properties", "definitions"}));
}

}  // namespace squall::cloudformation
