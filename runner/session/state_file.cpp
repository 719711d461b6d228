#include "runner/session/state_file.hpp"

#include "base/json.hpp"
#include "base/text.hpp"

namespace squall::runner {

namespace {

std::string instance_address(const Value& resource, const Value& instance) {
  return concat(resource["module"], resource.has("module") ? "." : "",
                resource["mode"].str() == "data" ? "data." : "", resource["type"], ".",
                resource["name"],
                instance.has("index_key") ? concat("[", to_json(instance["index_key"]), "]") : "");
}

// An attribute of any type is saved as {"value": ..., "type": ...}. The members of a user's own
// object are saved in alphabetical order, so none looks the same.
Value without_type_wrappers(const Value& value) {
  const std::span<const Member> members = value.members();
  if (members.size() == 2 && members[0].key == "value" && members[1].key == "type") {
    return without_type_wrappers(members[0].value);
  }
  if (value.empty() || value.is_string()) return value;
  Value plain = value.is_list() ? list() : object();
  for (const Value& item : value) plain.push(without_type_wrappers(item));
  for (const Member& member : members)
    plain.append(member.key, without_type_wrappers(member.value));
  return plain;
}

// A path is a list of {"value": "name"} and {"value": {"value": INDEX_OR_KEY}}.
const Value& attribute_at(const Value& attributes, const Value& path) {
  const Value* found = &attributes;
  for (const Value& step : path) {
    const Value& key = step["value"].is_object() ? step["value"]["value"] : step["value"];
    found = key.is_string() ? &(*found)[key] : &found->at(key.integer());
  }
  return *found;
}

}  // namespace

TerraformState parse_state(Text json) {
  const Value file = try_parse_json(json).value_or(Value());
  TerraformState state;
  state.is_readable = trim(json).empty() || (file.is_object() && !file.has("encrypted_data"));
  for (const auto& [name, output] : file["outputs"].members()) {
    state.outputs.set(name, output["value"]);
    if (output["sensitive"].is_true()) state.sensitive.push(output["value"]);
  }
  for (const Value& resource : file["resources"]) {
    for (const Value& instance : resource["instances"]) {
      if (instance.has("deposed")) continue;
      Value attributes = without_type_wrappers(instance["attributes"]);
      for (const Value& path : instance["sensitive_attributes"]) {
        state.sensitive.push(attribute_at(attributes, path));
      }
      attributes.set_default("tainted", instance["status"].str() == "tainted");
      state.resources.append(instance_address(resource, instance), attributes);
    }
  }
  return state;
}

}  // namespace squall::runner
