#include "base/arn.hpp"
#include "base/encoding.hpp"
#include "base/json.hpp"
#include "services/iam/entities.hpp"

// Only AWS can publish a role template, so here they come from the scenario.
namespace squall::iam {
namespace {

std::string role_templates_problem(const Value& given) {
  if (!given.is_list()) return "expected a list of role template versions";
  for (const Value& version : given) {
    for (const Text member : {"TemplateArn", "RoleNamePattern"}) {
      if (!version[member].is_string()) return concat("each template needs a ", member);
    }
    if (!version.has("AssumeRolePolicyDocumentTemplate")) {
      return "each template needs an AssumeRolePolicyDocumentTemplate";
    }
  }
  return "";
}

const Setting role_templates_setting{
    {.name = "iam:RoleTemplates",
     .about = "The templates that AcquireRole can use, each as GetRoleTemplateVersion shows it.",
     .problem = role_templates_problem}};

Value requested_template(const Call& call, const Value& minor_version) {
  const Value& arn = call.input["TemplateArn"];
  if (!parse_arn(arn)) throw invalid_arn(arn);
  for (Value version : call.setting(role_templates_setting.name)) {
    version.set_default("MinorVersion", 0).set_default("MajorVersion", 1);
    version.set_default("DefaultMinorVersion", version["MinorVersion"]);
    version.set_default("Enabled", true).set_default("VersionEnabled", true);
    if (version["TemplateArn"] == arn &&
        version["MinorVersion"] == minor_version.value_or(version["DefaultMinorVersion"])) {
      return version;
    }
  }
  throw no_such_entity(concat("The role template version for ", arn, " cannot be found."));
}

// Maps each placeholder, "@{name}", to its list of values.
Value template_arguments(const Call& call, const Value& version) {
  const Value& given = call.input["ReplacementValues"];
  Value arguments = object();
  for (const Value& parameter : version["ParametersDefinition"]) {
    const Value& name = parameter["Name"];
    Value values = given[name]["Values"].value_or(list());
    if (values.empty() && parameter.has("DefaultValue")) values.push(parameter["DefaultValue"]);
    if (values.empty() && parameter["IsRequired"].is_true()) {
      throw invalid_input(concat("A value is required for parameter ", name, "."));
    }
    if (values.size() > 1 && !parameter["Type"].str().ends_with("List")) {
      throw invalid_input(concat("Parameter ", name, " takes a single value."));
    }
    arguments.set(concat("@{", name, "}"), values);
  }
  for (const Member& entry : given.members()) {
    if (!arguments.has(concat("@{", entry.key, "}"))) {
      throw invalid_input(concat("The template has no parameter ", entry.key, "."));
    }
  }
  return arguments;
}

// A string with a placeholder becomes one string for each of that placeholder's values.
Value expansions_of(const Value& text, const Value& arguments) {
  Value texts = list({text});
  for (const auto& [placeholder, values] : arguments.members()) {
    if (!contains(text, placeholder)) continue;
    Value next = list();
    for (const Value& partial : texts) {
      for (const Value& value : values.empty() ? list({""}) : values) {
        next.push(replace_all(partial, placeholder, value.to_text()));
      }
      if (next.size() > 1000) throw invalid_input("The replacement values give too many results.");
    }
    texts = next;
  }
  return texts;
}

Value filled_in(const Value& pattern, const Value& arguments) {
  Value filled = pattern;
  if (pattern.is_string()) {
    const Value texts = expansions_of(pattern, arguments);
    filled = texts.size() == 1 ? texts.at(0) : texts;
  } else if (pattern.is_list()) {
    filled = list();
    for (const Value& item : pattern) {
      for (const Value& part :
           item.is_string() ? expansions_of(item, arguments) : list({filled_in(item, arguments)})) {
        filled.push(part);
      }
    }
  }
  for (const auto& [key, value] : pattern.members()) filled.set(key, filled_in(value, arguments));
  return filled;
}

// A scenario may write a document as JSON text or as YAML.
std::string filled_in_document(const Value& document, const Value& arguments) {
  return to_json(filled_in(try_parse_json(document.to_text()).value_or(Value()), arguments));
}

Value get_role_template_version(Call& call) {
  Value version = requested_template(call, call.input["MinorVersion"]);
  const auto encode = [](Value& document) { document = url_encode(document.to_text()); };
  encode(version.edit("AssumeRolePolicyDocumentTemplate"));
  if (version.has("InlinePolicyTemplates")) {
    for (Value& policy : version.edit("InlinePolicyTemplates").edit_items()) {
      encode(policy.edit("PolicyDocument"));
    }
  }
  return object({{"RoleTemplateVersion", version}});
}

Value acquire_role(Call& call) {
  const Value version = requested_template(call, call.input["TemplateMinorVersion"]);
  if (!version["Enabled"].is_true() || !version["VersionEnabled"].is_true()) {
    throw ApiError("RoleTemplateDisabled",
                   concat("The role template ", version["TemplateArn"], " is disabled."));
  }
  const Value arguments = template_arguments(call, version);
  const Value filled = filled_in(version, arguments);
  const Value& name = filled["RoleNamePattern"];
  if (call.find(roles, name) != nullptr) {
    throw ApiError("NameConflict", concat("Role with name ", name, " already exists."));
  }

  call.invoke("iam:CreateRole",
              object({{"RoleName", name},
                      {"Path", filled["RolePathPattern"]},
                      {"Description", filled["RoleDescriptionPattern"]},
                      {"AssumeRolePolicyDocument",
                       filled_in_document(version["AssumeRolePolicyDocumentTemplate"], arguments)},
                      {"MaxSessionDuration", filled["MaxSessionDuration"]},
                      {"PermissionsBoundary", filled["PermissionBoundaryArn"]},
                      {"Tags", filled["RoleTagsTemplate"]}}));
  for (const Value& policy : version["InlinePolicyTemplates"]) {
    call.invoke(
        "iam:PutRolePolicy",
        object({{"RoleName", name},
                {"PolicyName", filled_in(policy["PolicyName"], arguments)},
                {"PolicyDocument", filled_in_document(policy["PolicyDocument"], arguments)}}));
  }
  for (const Value& arn : filled["ManagedPolicyArns"]) {
    call.invoke("iam:AttachRolePolicy", object({{"RoleName", name}, {"PolicyArn", arn}}));
  }

  Record role = call.get(roles, name);
  role.data.set("SourceRoleTemplate", object({{"TemplateArn", version["TemplateArn"]},
                                              {"TemplateMinorVersion", version["MinorVersion"]}}));
  return object({{"Role", describe_role(call, call.put(std::move(role)))}});
}

const Operations role_template_operations{
    "iam", {{"GetRoleTemplateVersion", get_role_template_version}, {"AcquireRole", acquire_role}}};

}  // namespace
}  // namespace squall::iam
