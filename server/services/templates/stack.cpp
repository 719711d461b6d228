#include "services/templates/stack.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "services/templates/evaluator.hpp"
#include "services/templates/resources.hpp"
#include "services/templates/template.hpp"

namespace squall::templates {
namespace {

Value failure_event(Text logical_id, Text type, Text reason) {
  return object(
      {{"LogicalResourceId", logical_id}, {"ResourceType", type}, {"StatusReason", reason}});
}

Value stack_failure(const Value& stack, Text verb, const std::vector<std::string>& logical_ids) {
  return failure_event(
      stack["name"], "AWS::CloudFormation::Stack",
      concat("The following resource(s) failed to ", verb, ": ", bracketed(logical_ids), ". "));
}

bool is_same_physical(const Value& one, const Value& other) {
  return one["Type"] == other["Type"] && one["id"] == other["id"];
}

bool stack_holds(const Value& stack, const Value& resource) {
  const auto members = stack["resources"].members();
  return std::any_of(members.begin(), members.end(),
                     [&](const Member& held) { return is_same_physical(held.value, resource); });
}

bool is_replaced(const Value& before, const Value& after) {
  const std::vector<std::string> changed = changed_properties(before, after);
  return before["Type"] != after["Type"] ||
         std::any_of(changed.begin(), changed.end(), [&](const std::string& property) {
           return forces_replacement(after["Type"], property);
         });
}

// The new resource is made before the old one goes, so they cannot have one name.
void check_replaceable(const Value& before, const Value& after) {
  if (before["Type"] != after["Type"] || before["name"] != after["name"]) return;
  throw ApiError(
      "ValidationError",
      concat("CloudFormation cannot update a stack when a custom-named resource ",
             "requires replacing. Rename ", after["name"], " and update the stack again."));
}

// One pass over a template, which either touches the emulated services or only pretends to.
class Deployment {
 public:
  Deployment(Call& call, Value wanted, const Value& current, bool real)
      : call_(call), current_(current), real_(real), stack_(std::move(wanted)) {
    stack_.set("resources", object()).set("outputs", list());
    stack_.set("revision", current["revision"].integer() + 1);
  }

  Outcome run() {
    Outcome outcome;
    try {
      if (stack_.has("body")) evaluate_template();
    } catch (const TemplateError& error) {
      outcome.rejected = error.what();
    } catch (const ApiError& error) {
      outcome.events =
          list({failure_event(at_.key, at_.value["Type"], error.message),
                stack_failure(stack_, current_["resources"].has(at_.key) ? "update" : "create",
                              {at_.key})});
    }
    outcome.stack = stack_.without({"template"});
    return outcome;
  }

 private:
  void evaluate_template() {
    const Value document = parse_template(stack_["body"]);
    check_template(document);
    stack_.set("template", document);
    stack_.set("parameters", bind_parameters(document, stack_["parameters"]));
    check_parameter_targets(call_, document, stack_["parameters"]);
    if (document.has("Transform")) return;
    Evaluator evaluator(call_, stack_);
    evaluator.check_rules(document["Rules"]);
    for (const Value& rules : Value(stack_["rules"])) evaluator.check_rules(rules);
    for (const std::string& logical_id : creation_order(document)) {
      const Value& declaration = document["Resources"][logical_id];
      if (!evaluator.is_wanted(declaration)) continue;
      put(logical_id, evaluator.evaluate_in(
                          "Resources", declaration.pick({"Type", "Properties", "DeletionPolicy",
                                                         "UpdateReplacePolicy"})));
    }
    for (const auto& [key, declaration] : document["Outputs"].members()) {
      if (evaluator.is_wanted(declaration)) {
        add_output(key, evaluator.evaluate_in("Outputs", declaration.without({"Condition"})));
      }
    }
  }

  void add_output(Text key, const Value& output) {
    if (output["Value"].is_list() || output["Value"].is_object()) {
      throw format_error("The Value field of every Outputs member must evaluate to a String.");
    }
    const std::string value = output["Value"].to_text();
    stack_.edit("outputs").push(object(
        {{"OutputKey", key}, {"OutputValue", value}, {"Description", output["Description"]}}));
    if (!output.has("Export")) return;
    const Value properties = object({{"Name", output["Export"]["Name"]}, {"Value", value}});
    put(concat("Outputs.", key), object({{"Type", export_type}, {"Properties", properties}}));
  }

  void put(const std::string& logical_id, Value resource) {
    resource.set("stack", stack_["name"]).set("tags", stack_["tags"]);
    at_ = {logical_id, resource};
    Value before = current_["resources"][logical_id];
    if (is_replaced(before, resource)) {
      const std::string origin = concat(stack_["id"], logical_id, "/", stack_["revision"]);
      identify(call_, resource, logical_id, hex_encode(sha256(origin)));
      if (real_) {
        check_replaceable(before, resource);
        create_resource(call_, resource);
      }
      before = {};
    } else {
      resource.update(before.pick({"id", "name"}));
    }
    // Noted before it is configured, so that a rollback finds it if that fails.
    stack_.edit("resources").set(logical_id, resource);
    if (real_ && resource != before) configure_resource(call_, resource, before);
  }

  Call& call_;
  const Value& current_;
  bool real_;
  Value stack_;
  Member at_;  // the resource being worked on
};

// Deletes what `stack` has and `kept` lacks, last first.
Outcome delete_surplus(Call& call, const Value& stack, const Value& kept, bool rolling_back) {
  Outcome outcome{stack};
  const auto members = stack["resources"].members();
  for (auto member = members.rbegin(); member != members.rend(); ++member) {
    const auto& [logical_id, resource] = *member;
    const bool replaced = kept["resources"].has(logical_id);
    const Value& policy = resource[replaced ? "UpdateReplacePolicy" : "DeletionPolicy"];
    const bool retained = (policy == "Retain" && !(rolling_back && replaced)) ||
                          (policy == "RetainExceptOnCreate" && !rolling_back);
    try {
      if (!retained && !stack_holds(kept, resource)) delete_resource(call, resource);
      outcome.stack.edit("resources").erase(logical_id);
    } catch (const ApiError& error) {
      outcome.events.push(failure_event(logical_id, resource["Type"], error.message));
    }
  }
  return outcome;
}

Value change_entry(Text action, Text logical_id, const Value& resource) {
  return object({{"Action", action},
                 {"LogicalResourceId", logical_id},
                 {"ResourceType", resource["Type"]},
                 {"PhysicalResourceId", action == "ADD" ? Value() : resource["id"]},
                 {"Scope", list()},
                 {"Details", list()}});
}

Value modification(Text logical_id, const Value& before, const Value& after) {
  Value change = change_entry("MODIFY", logical_id, before);
  const auto note = [&](Text attribute, const Value& name, bool recreates) {
    if (!change["Scope"].contains(attribute)) change.edit("Scope").push(attribute);
    const Value target = object({{"Attribute", attribute},
                                 {"Name", name},
                                 {"RequiresRecreation", recreates ? "ALWAYS" : "NEVER"}});
    change.edit("Details").push(object({{"Target", target}, {"Evaluation", "STATIC"}}));
  };
  for (const std::string& property : changed_properties(before, after)) {
    note("PROPERTIES", property, forces_replacement(after["Type"], property));
  }
  if (before["tags"] != after["tags"]) note("TAGS", {}, false);
  return change.set("Replacement", is_replaced(before, after) ? "TRUE" : "FALSE");
}

}  // namespace

Outcome deploy(Call& call, const Value& wanted, const Value& current) {
  // A fault in the template is found before anything is touched.
  if (Outcome trial = preview(call, wanted, current); !trial.rejected.empty()) {
    trial.stack.set("resources", object());
    return trial;
  }
  return Deployment(call, wanted, current, true).run();
}

Outcome preview(Call& call, const Value& wanted, const Value& current) {
  return Deployment(call, wanted, current, false).run();
}

// As in CloudFormation, a resource that cannot be deleted in the clean-up is left behind.
void commit(Call& call, const Value& deployed, const Value& previous) {
  delete_surplus(call, previous, deployed, false);
}

void roll_back(Call& call, const Value& deployed, const Value& previous) {
  delete_surplus(call, deployed, previous, true);
  for (const auto& [logical_id, resource] : deployed["resources"].members()) {
    const Value& before = previous["resources"][logical_id];
    if (!is_same_physical(before, resource) || before == resource) continue;
    try {
      configure_resource(call, before, resource);
    } catch (const ApiError&) {
      continue;  // it was changed or deleted behind the stack's back
    }
  }
}

Outcome tear_down(Call& call, const Value& stack) {
  Outcome outcome = delete_surplus(call, stack, {}, false);
  std::vector<std::string> stuck;
  for (const Value& event : outcome.events) stuck.push_back(event["LogicalResourceId"].str());
  if (!stuck.empty()) outcome.events.push(stack_failure(stack, "delete", stuck));
  return outcome;
}

Value resource_changes(const Value& current, const Value& previewed) {
  Value changes = list();
  for (const auto& [logical_id, after] : previewed["resources"].members()) {
    const Value& before = current["resources"][logical_id];
    if (after["Type"] == export_type || before == after) continue;
    changes.push(before.is_null() ? change_entry("ADD", logical_id, after)
                                  : modification(logical_id, before, after));
  }
  for (const auto& [logical_id, before] : current["resources"].members()) {
    if (before["Type"] == export_type || previewed["resources"].has(logical_id)) continue;
    changes.push(change_entry("REMOVE", logical_id, before));
  }
  return changes;
}

}  // namespace squall::templates
