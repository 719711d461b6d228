#include "auth/needs.hpp"

#include <algorithm>

#include "auth/actions.hpp"
#include "base/arn.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "protocol/model.hpp"

namespace squall {
namespace {

using ScalarVisitor = std::function<void(Text member, const Value& scalar)>;

// An item of a list is visited under the list's name.
void visit_scalars(const Value& value, const ScalarVisitor& visit, Text member = "") {
  if (!value.is_list() && !value.is_object()) return visit(member, value);
  for (const Value& item : value) visit_scalars(item, visit, member);
  for (const auto& [key, inner] : value.members()) visit_scalars(inner, visit, key);
}

bool is_named_in(const Value& input, const Record& record) {
  bool found = false;
  visit_scalars(input, [&](Text /*member*/, const Value& scalar) {
    for (const std::string* key : {&record.id, &record.name, &record.arn}) {
      found = found || (!key->empty() && equal_ignoring_case(scalar, *key));
    }
  });
  return found;
}

Value tags_in(const Value& input) {
  Value tags;
  const auto add = [&tags](const Value& given) {
    for (const Value& tag : given) tags.set(tag["Key"], tag["Value"].value_or(""));
  };
  add(input["Tags"]);
  add(input["AddTags"]);
  for (const Value& specification : input["TagSpecifications"]) add(specification["Tags"]);
  return tags;
}

std::string action_name(const HandledCall& call, const ActionTable& table) {
  std::string name =
      request_mappings()["actions"][call.operation.call].value_or(call.operation.name).str();
  // S3 has actions of their own for an object's versions.
  std::string versioned = replace_all(name, "Object", "ObjectVersion");
  return call.input.has("VersionId") && table.has_action(versioned) ? versioned : name;
}

// Gathers the resources on which one action is checked.
class ResourceFinder {
 public:
  ResourceFinder(const HandledCall& call, const ActionTable& table, Text action)
      : call_(call), table_(table), action_(action), families_(table.families(action, false)) {}

  std::vector<Need> find() {
    add_named();
    const Value required = table_.families(action_, true);
    for (const Value& family : required) {
      if (!found_families_.contains(family) && !add_touched(family)) add_from_request(family);
    }
    for (const Value& family : families_) {
      if (needs_.empty()) add_touched(family);
    }
    if (needs_.empty() && families_.size() == 1) add_from_request(families_.at(0));
    if (needs_.empty()) needs_.push_back({.resource = "*", .pattern = "*"});
    return needs_;
  }

 private:
  void add_named() {
    for (const RecordPtr& record : call_.touched) {
      if (is_named_in(call_.input, *record)) add(record->arn, families_);
    }
    for (const Member& member : call_.input.members()) {
      for (const Value& arn : one_or_many(member.value)) {
        if (arn.str().starts_with("arn:")) add(arn, families_);
      }
    }
  }

  bool add_touched(const Value& family) {
    return std::any_of(call_.touched.begin(), call_.touched.end(),
                       [&](const RecordPtr& record) { return add(record->arn, list({family})); });
  }

  void add_from_request(const Value& family) {
    add(table_.arn_from_request(family, call_.scope, call_.input), list({family}));
  }

  bool add(Text arn, const Value& families) {
    const auto match = table_.classify(arn);
    if (!match || !families.contains(match->family)) return false;
    const auto is_same = [arn](const Need& need) { return need.resource == arn; };
    if (std::none_of(needs_.begin(), needs_.end(), is_same)) {
      needs_.push_back({"", std::string(arn), match->pattern, {}});
    }
    found_families_.push(match->family);
    return true;
  }

  const HandledCall& call_;
  const ActionTable& table_;
  std::string action_;
  Value families_;
  Value found_families_;
  std::vector<Need> needs_;
};

// On what the call made: the newest of the records that it left with tags.
std::optional<Need> tagging_need(const HandledCall& call, const ActionTable& table, Need own) {
  const auto mappings = request_mappings()["tagging"].members();
  const auto mapping = std::find_if(mappings.begin(), mappings.end(), [&](const Member& entry) {
    return glob_match(entry.key, call.operation.call);
  });
  if (mapping == mappings.end() || mapping->value == call.operation.name) return std::nullopt;
  if (tags_in(call.input).empty()) return std::nullopt;

  const std::string& prefix = call.operation.service->iam_prefix;
  Need need = std::move(own);
  need.action = concat(prefix, ":", mapping->value);
  std::uint64_t newest = 0;
  for (const RecordPtr& record : call.touched) {
    const auto match = table.classify(record->arn);
    if (!match || record->tags.empty() || record->sequence < newest) continue;
    newest = record->sequence;
    need.resource = record->arn;
    need.pattern = match->pattern;
  }
  for (const Text key : {":CreateAction", ":TaggingAction"}) {
    need.context.set(concat(prefix, key), call.operation.name);
  }
  return need;
}

Need pass_role_need(Text role, Text service) {
  Need need{"iam:PassRole", std::string(role), std::string(role), {}};
  need.context.set("iam:PassedToService", concat(service, ".amazonaws.com"));
  return need;
}

void add_passed_roles(const HandledCall& call, std::vector<Need>& needs) {
  const ServiceModel& service = *call.operation.service;
  if (call.operation.call == "iam:AddRoleToInstanceProfile") {
    for (const Need& role : ResourceFinder(call, ActionTable::of("iam"), "PassRole").find()) {
      needs.push_back(pass_role_need(role.resource, "ec2"));
    }
  }
  if (call.operation.read_only || one_of(service.name, {"iam", "sts"})) return;
  const ScalarVisitor visit = [&](Text member, const Value& scalar) {
    // A launch constraint's role is inside a JSON document.
    if (member == "Parameters" && scalar.str().starts_with('{')) {
      visit_scalars(try_parse_json(scalar).value_or(Value()), visit);
    }
    const std::string name = lower(member);
    if (!name.ends_with("role") && !name.ends_with("rolearn")) return;
    const auto arn = parse_arn(scalar);
    if (arn && arn->service == "iam" && arn->resource.starts_with("role/")) {
      needs.push_back(pass_role_need(scalar, service.iam_prefix));
    }
  };
  visit_scalars(call.input, visit);
}

}  // namespace

RequestContext request_context(Text action, const Value& input) {
  RequestContext context;
  const Value tags = tags_in(input);
  context.set_tags("aws:RequestTag", tags);
  Value tag_keys = input["TagKeys"];
  for (const Member& tag : tags.members()) tag_keys.push(tag.key);
  context.set("aws:TagKeys", tag_keys);

  const ActionTable& table = ActionTable::of(action.substr(0, action.find(':')));
  for (const Value& key : table.condition_keys(after_last(action, ':'))) {
    const Value members = request_mappings()["keys"][key].value_or(list({after_last(key, ':')}));
    Value values;
    visit_scalars(input, [&](Text member, const Value& scalar) {
      const auto is_member = [member](const Value& name) {
        return equal_ignoring_case(name, member);
      };
      if (std::any_of(members.begin(), members.end(), is_member)) values.push(scalar);
    });
    context.set(key, values);
  }
  return context;
}

std::vector<Need> needs_of(const HandledCall& call) {
  if (request_mappings()["free"].contains(call.operation.call)) return {};
  const std::string& prefix = call.operation.service->iam_prefix;
  const ActionTable& table = ActionTable::of(prefix);
  const std::string name = action_name(call, table);
  const std::string action = concat(prefix, ":", name);
  const RequestContext context = request_context(action, call.input);

  std::vector<Need> needs = ResourceFinder(call, table, name).find();
  for (Need& need : needs) {
    need.action = action;
    need.context = context;
  }
  if (auto tagging = tagging_need(call, table, needs.front())) needs.push_back(std::move(*tagging));
  if (action == "sts:AssumeRole" && call.input.has("SourceIdentity")) {
    Need need = needs.front();
    need.action = "sts:SetSourceIdentity";
    needs.push_back(std::move(need));
  }
  add_passed_roles(call, needs);
  return needs;
}

}  // namespace squall
