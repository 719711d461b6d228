#include "services/cloudformation/registry.hpp"

#include <map>
#include <mutex>
#include <set>

#include "base/embedded.hpp"
#include "base/json.hpp"
#include "base/regex.hpp"
#include "engine/service.hpp"
#include "services/cloudformation/json_schema.hpp"

namespace squall::cloudformation {
namespace {

constexpr std::string_view type_name_form = "[A-Za-z0-9]{2,64}(::[A-Za-z0-9]{2,64}){2}";

Value given_schema(const Value& given) {
  return given.is_string() ? try_parse_json(given).value_or(Value()) : given;
}

std::string path_list_problem(const Value& schema, Text keyword) {
  const Value& paths = schema[keyword];
  if (!paths.is_null() && !paths.is_list()) return concat(keyword, " must be a list");
  for (const Value& path : paths) {
    if (path.size() > max_nesting) return concat(keyword, " has a path that is too long");
    const std::vector<std::string> parts = split(path, '/');
    if (!path.str().starts_with("/properties/") || !schema["properties"].has(parts[2])) {
      return concat(keyword, " has ", to_json(path), ", which is not /properties/ and a property");
    }
  }
  return "";
}

std::string schema_problem(const Value& schema) {
  if (!schema["properties"].is_object()) return "it has no properties";
  if (schema["primaryIdentifier"].empty()) return "it has no primaryIdentifier";
  for (const char* keyword :
       {"primaryIdentifier", "readOnlyProperties", "writeOnlyProperties", "createOnlyProperties"}) {
    std::string problem = path_list_problem(schema, keyword);
    if (!problem.empty()) return problem;
  }
  const std::string reference = broken_reference(schema);
  return reference.empty() ? "" : concat("the $ref ", reference, " leads nowhere");
}

std::string schemas_problem(const Value& schemas) {
  if (!schemas.is_list()) return "expected a list of resource schemas";
  std::set<std::string> names;
  for (const Value& given : schemas) {
    const Value schema = given_schema(given);
    if (!schema.is_object()) return "each schema is a mapping, or a JSON object in a string";
    const std::string& name = schema["typeName"].str();
    if (!matches(type_name_form, name))
      return "each schema needs a typeName such as Acme::Db::Table";
    if (!names.insert(name).second) return concat(name, " is given twice");
    const std::string problem = schema_problem(schema);
    if (!problem.empty()) return concat(name, ": ", problem);
  }
  return "";
}

const Setting schemas_setting{
    {.name = "cloudformation:Schemas",
     .about = "Resource schemas beyond, or in place of, the built-in ones.",
     .problem = schemas_problem}};

// A bundle holds the types whose service starts with one letter, each as "NAME\tSCHEMA\n".
Value read_built_in_schema(const std::string& name) {
  const std::string path = "cloudformation/schemas/" + lower(name.substr(name.find("::") + 2, 1));
  if (!has_embedded_file(path)) return {};
  const std::string bundle = "\n" + embedded_file(path);
  const std::string heading = concat('\n', name, '\t');
  const std::size_t found = bundle.find(heading);
  if (found == std::string::npos) return {};
  const std::string_view rest = std::string_view(bundle).substr(found + heading.size());
  return parse_json(rest.substr(0, rest.find('\n')));
}

Value built_in_schema(const std::string& name) {
  static std::mutex mutex;
  static std::map<std::string, Value> loaded;
  const std::scoped_lock lock(mutex);
  if (const auto found = loaded.find(name); found != loaded.end()) return found->second;
  Value schema = matches(type_name_form, name) ? read_built_in_schema(name) : Value();
  if (!schema.is_null()) loaded.emplace(name, schema);
  return schema;
}

}  // namespace

ApiError type_not_found(Text name) {
  return {"TypeNotFoundException", concat("The type '", name, "' cannot be found.")};
}

RegisteredType get_type(const Call& call, Text name, Text version) {
  RegisteredType type{.name = std::string(name)};
  for (const Value& given : call.setting(schemas_setting.name)) {
    const Value schema = given_schema(given);
    if (schema["typeName"].str() != name) continue;
    type.schema = schema;
    type.text = given.str();
  }
  if (type.schema.is_null()) type.schema = built_in_schema(type.name);
  const bool has_version = version.empty() || (type.is_private() && version == private_version);
  if (type.schema.is_null() || !has_version) throw type_not_found(name);
  return type;
}

std::vector<std::string> type_names(const Call& call) {
  const std::vector<std::string> built_in =
      split(trim(embedded_file("cloudformation/types")), '\n');
  std::set<std::string> names(built_in.begin(), built_in.end());
  for (const Value& given : call.setting(schemas_setting.name)) {
    names.insert(given_schema(given)["typeName"].str());
  }
  return {names.begin(), names.end()};
}

bool has_handler(const Value& schema, Text action) {
  return !schema.has("handlers") || schema["handlers"].has(action);
}

}  // namespace squall::cloudformation
