#include "runner/sweep/yaml_text.hpp"

#include "base/json.hpp"
#include "base/regex.hpp"
#include "base/text.hpp"
#include "runner/authoring/scrubber.hpp"

namespace squall::sweep {
namespace {

constexpr std::size_t line_width = 100;

std::string yaml_word(Text text) {
  return matches(R"(\d+\.\d+\.\d+)", text) ? std::string(text) : authoring::yaml_scalar(text);
}

std::string flow_text(const Value& value) {
  std::vector<std::string> parts;
  for (const Value& item : value) parts.push_back(flow_text(item));
  for (const auto& [key, inner] : value.members()) {
    parts.push_back(concat(yaml_word(key), ": ", flow_text(inner)));
  }
  if (value.is_list()) return concat("[", join(parts, ", "), "]");
  if (value.is_object()) return concat("{", join(parts, ", "), "}");
  return value.is_string() ? yaml_word(value) : to_json(value);
}

// Steps, rules and the like get a line for each of their keys.
bool needs_block(Text key, const Value& value, std::size_t column) {
  if ((!value.is_list() && !value.is_object()) || value.empty()) return false;
  return one_of(key, {"existing", "given", "providers", "steps", "rules", "lifecycles", "bugs"}) ||
         column + flow_text(value).size() > line_width;
}

std::string block_text(const Value& value, const std::string& indent) {
  std::string text;
  for (const Value& item : value) {
    text += item.is_object() && !item.empty()
                ? concat(indent, "- ", block_text(item, indent + "  ").substr(indent.size() + 2))
                : concat(indent, "- ", flow_text(item), "\n");
  }
  for (const auto& [key, inner] : value.members()) {
    const std::string start = concat(indent, yaml_word(key), ":");
    if (needs_block(key, inner, start.size() + 1)) {
      text += concat(indent.empty() ? "\n" : "", start, "\n", block_text(inner, indent + "  "));
    } else {
      text += concat(start, " ", flow_text(inner), "\n");
    }
  }
  return text;
}

}  // namespace

std::string yaml_text(const Value& document) {
  return block_text(document, "");
}

}  // namespace squall::sweep
