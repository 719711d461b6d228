#include <algorithm>

#include "base/embedded.hpp"
#include "base/json.hpp"
#include "engine/dispatch.hpp"
#include "protocol/model.hpp"
#include "services/ec2/ec2.hpp"

namespace squall::ec2 {
namespace {

bool matches_any_pattern(const Value& found, const Value& patterns) {
  return !found.is_null() && std::ranges::any_of(patterns, [&](const Value& pattern) {
    return glob_match(pattern, found.to_text());
  });
}

bool path_matches(const Value& node, std::string_view path, const Value& patterns) {
  if (node.is_list()) {
    return std::ranges::any_of(
        node, [&](const Value& element) { return path_matches(element, path, patterns); });
  }
  if (path.empty()) return matches_any_pattern(node, patterns);
  const std::size_t dot = path.find('.');
  const std::string_view rest = dot == std::string_view::npos ? "" : path.substr(dot + 1);
  return path_matches(node[path.substr(0, dot)], rest, patterns);
}

bool tag_matches(const Value& item, Text key, const Value& patterns) {
  return std::ranges::any_of(item["Tags"], [&](const Value& tag) {
    return tag["Key"].str() == key && matches_any_pattern(tag["Value"], patterns);
  });
}

// EC2 takes "isDefault" for "is-default".
bool is_same_filter(Text one, Text other) {
  return equal_ignoring_case(replace_all(one, "-", ""), replace_all(other, "-", ""));
}

std::string_view filter_path(const Call& call, Text name, const std::vector<Filter>& known) {
  if (name == "tag-key") return "Tags.Key";
  if (name == "tag-value") return "Tags.Value";
  for (const Filter& filter : known) {
    if (is_same_filter(filter.name, name)) return filter.path;
  }
  static const Value documented = parse_json(embedded_file("ec2/filters.json"));
  for (const Value& filter : documented[call.operation->name]) {
    if (!is_same_filter(filter, name)) continue;
    throw ApiError(std::string(not_emulated_code),
                   concat("squall does not emulate the filter '", name, "'."), 400);
  }
  throw invalid_value(concat("The filter '", name, "' is invalid"));
}

}  // namespace

Value filtered(const Call& call, const Value& items, const Value& filters,
               const std::vector<Filter>& known) {
  Value passed = items.value_or(list());
  for (const Value& filter : filters) {
    const std::string& name = filter["Name"].str();
    const bool by_tag = name.starts_with("tag:");
    const std::string_view path = by_tag ? "" : filter_path(call, name, known);
    Value kept = list();
    for (const Value& item : passed) {
      if (by_tag ? tag_matches(item, name.substr(4), filter["Values"])
                 : path_matches(item, path, filter["Values"])) {
        kept.push(item);
      }
    }
    passed = kept;
  }
  return passed;
}

}  // namespace squall::ec2
