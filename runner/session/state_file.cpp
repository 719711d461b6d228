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
  for (const auto& [name, output] : file["outputs"].members()) {
    state.outputs.set(name, output["value"]);
    if (output["sensitive"].is_true()) state.sensitive.push(output["value"]);
  }
  for (const Value& resource : file["resources"]) {
    for (const Value& instance : resource["instances"]) {
      if (instance.has("deposed")) continue;
      Value attributes = instance["attributes"];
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
