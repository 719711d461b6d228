// The names, ids and attributes of a stack's resources.
#include "base/arn.hpp"
#include "base/embedded.hpp"
#include "base/yaml.hpp"
#include "services/templates/resources.hpp"

namespace squall::templates {
namespace {

const Value& facts_about(Text type) {
  static const Value facts = to_value(parse_yaml(embedded_file("templates/types.yaml")));
  return facts[type];
}

bool is_name_property(Text type, Text property) {
  return property == "Name" || property == after_last(type, ':') + "Name" ||
         property == facts_about(type)["name"].str();
}

std::string filled(const Call& call, Text pattern, Text name, Text unique) {
  const Value fields = object({{"{partition}", call.scope.partition},
                               {"{region}", call.scope.region},
                               {"{account}", call.scope.account},
                               {"{suffix}", partition_of(call.scope.region).dns_suffix},
                               {"{hex}", concat("0", unique.substr(0, 16))},
                               {"{name}", name}});
  std::string text(pattern);
  for (const auto& [field, value] : fields.members()) text = replace_all(text, field, value);
  return text;
}

Value bucket_attribute(const Call& call, Text name, Text attribute) {
  const Value patterns = object({{"Arn", "arn:{partition}:s3:::{name}"},
                                 {"DomainName", "{name}.s3.{suffix}"},
                                 {"RegionalDomainName", "{name}.s3.{region}.{suffix}"},
                                 {"DualStackDomainName", "{name}.s3.dualstack.{region}.{suffix}"},
                                 {"WebsiteURL", "http://{name}.s3-website.{region}.{suffix}"}});
  return patterns.has(attribute) ? Value(filled(call, patterns[attribute], name, "")) : Value();
}

Value role_attribute(const Call& call, const Value& role, Text attribute) {
  if (attribute == "Arn") {
    return call.global_arn("iam",
                           concat("role", role["Properties"]["Path"].value_or("/"), role["name"]));
  }
  if (attribute != "RoleId") return {};
  const Record* made = call.find(resource_type("iam:Role"), role["name"]);
  return made ? (*made)["RoleId"].value_or(role["id"]) : role["id"];
}

std::string arn_of(const Call& call, const Value& resource) {
  if (resource["id"].str().starts_with("arn:")) return resource["id"].str();
  const Value& pattern = facts_about(resource["Type"])["arn"];
  if (!pattern.is_null()) return filled(call, pattern, resource["name"], "");
  const std::vector<std::string> words = split(lower(resource["Type"]), ':');
  return call.arn(words.size() > 2 ? words[2] : "cloudformation",
                  concat(lower(after_last(resource["Type"], ':')), "/", resource["id"]));
}

}  // namespace

void identify(const Call& call, Value& resource, Text logical_id, Text unique) {
  const Value type = resource["Type"];
  std::string name = concat(resource["stack"].str().substr(0, 33), "-", logical_id.substr(0, 16),
                            "-", upper(unique.substr(0, 12)));
  if (type == "AWS::S3::Bucket") name = lower(name);
  for (const auto& [property, value] : resource["Properties"].members()) {
    if (is_name_property(type, property)) name = value.to_text();
  }
  resource.set("name", name);
  resource.set("id", filled(call, facts_about(type)["id"].value_or("{name}"), name, unique));
}

std::vector<std::string> changed_properties(const Value& before, const Value& after) {
  std::vector<std::string> changed;
  for (const auto& [property, value] : after["Properties"].members()) {
    if (value != before["Properties"][property]) changed.push_back(property);
  }
  for (const Member& property : before["Properties"].members()) {
    if (!after["Properties"].has(property.key)) changed.push_back(property.key);
  }
  return changed;
}

bool forces_replacement(Text type, Text property) {
  return is_name_property(type, property) || facts_about(type)["replaces"].contains(property);
}

Value attribute_of(const Call& call, const Value& resource, Text attribute) {
  const Value& type = resource["Type"];
  if (type == "AWS::S3::Bucket") return bucket_attribute(call, resource["name"], attribute);
  if (type == "AWS::IAM::Role") return role_attribute(call, resource, attribute);
  if (resource["Properties"].has(attribute)) return resource["Properties"][attribute];
  if (attribute.ends_with("Arn")) return arn_of(call, resource);
  if (attribute.ends_with("Name")) return resource["name"];
  if (attribute.ends_with("Id") || attribute.ends_with("Url")) return resource["id"];
  return concat(resource["id"], ".", attribute);
}

}  // namespace squall::templates
