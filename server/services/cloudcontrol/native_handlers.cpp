// The handlers of a type that squall emulates: its state is that of its own API, reached by calls.
#include <algorithm>

#include "base/arn.hpp"
#include "engine/paging.hpp"
#include "services/cloudcontrol/conversion.hpp"
#include "services/cloudcontrol/native_calls.hpp"
#include "services/elbv2/attributes.hpp"

namespace squall::cloudcontrol {
namespace {

// The properties of a resource that its API takes but never gives back, by "TYPE/IDENTIFIER".
const ResourceType kept_properties{{.name = "cloudcontrol:KeptProperties", .internal = true}};

Value items_of_part(const Value& value) {
  return value.is_list() || value.is_null() ? value : list({value});
}

Value changed_names(const Value& before, const Value& after) {
  Value names = list();
  for (const Value either = Value(before).update(after); const Member& member : either.members()) {
    if (before[member.key] != after[member.key]) names.push(member.key);
  }
  return names;
}

class NativeHandlers : public Handlers {
 public:
  NativeHandlers(Call& call, const Schema& type_schema, const Mapping& mapping)
      : Handlers(call, type_schema), mapping_(mapping), caller_(call, schema(), mapping.names) {}

  void create(Value& model) override {
    require_mapped(changed_names(object(), model), mapping_.create, "InvalidRequest");
    if (!mapping_.name_property.empty()) model.set_default(mapping_.name_property, new_name());
    for (const NativeStep& step : mapping_.create) {
      if (!step.when.is_null() && !is_due(step, changed_names(object(), model))) continue;
      const Value answer = caller_.call(step, model);
      const Value item = NativeCaller::chosen(step, answer, model).at(0);
      model = caller_.facts_in(step, answer, item).update(model);
    }
    Value facts;
    for (const NativePart& part : mapping_.parts) {
      if (!model.has(part.property)) continue;
      if (facts.is_null()) facts = read_facts(schema().identifier_of(model));
      if (part.first_with_create) facts.set(part.property, list({model[part.property].at(0)}));
      reconcile(part, facts, model[part.property]);
    }
    keep(model);
  }

  Value read(Text identifier) override { return read_facts(identifier); }

  void update(Text identifier, const Value& wanted) override {
    const Value before = read_facts(identifier);
    const Value changed = changed_names(schema().readable(before), wanted);
    require_mapped(changed, mapping_.update, "NotUpdatable");
    Value after = before;
    for (const Value& property : changed) after.set(property, wanted[property]);
    for (const NativeStep& step : mapping_.update) {
      if (is_due(step, changed))
        caller_.send(step, caller_.request_for_changes(step, after, changed));
    }
    for (const NativePart& part : mapping_.parts) {
      if (!changed.contains(part.property)) continue;
      require_removable(part, before[part.property], wanted[part.property]);
      reconcile(part, before, wanted[part.property]);
    }
    keep(after);
  }

  void remove(Text identifier) override {
    const Value facts = read_facts(identifier);
    for (const NativePart& part : mapping_.parts) {
      if (part.blocks_delete) reconcile(part, facts, {});
    }
    for (const NativeStep& step : mapping_.remove) caller_.call(step, facts);
    if (const Record* kept = call().find(kept_properties, kept_id(facts))) call().erase(*kept);
  }

  Value list_models(const Value& filter) override {
    if (mapping_.list.empty()) {
      throw ApiError("UnsupportedActionException", concat("Resource type ", schema().type_name(),
                                                          " does not support LIST action"));
    }
    const Value given = filter.value_or(object());
    if (mapping_.list.size() == 1) lend_page(call());
    Value models = list();
    for (const NativeStep& step : mapping_.list) {
      const std::string& region = call().scope.region;
      if (step.home_region_only && region != partition_of(region).home_region) continue;
      const Value answer = caller_.call(step, given);
      for (const Value& item : NativeCaller::chosen(step, answer, given)) {
        const Value model = Value(given).update(caller_.facts_in(step, answer, item));
        if (includes(model, given) && !schema().identifier_of(model).empty()) models.push(model);
      }
    }
    return models;
  }

  const ResourceType* awaited_type() const override { return mapping_.awaited; }

 private:
  bool is_part(Text property) const {
    return std::any_of(mapping_.parts.begin(), mapping_.parts.end(),
                       [&](const NativePart& part) { return part.property == property; });
  }

  bool handles(const NativeStep& step, const Value& property) const {
    if (!step.when.is_null()) return step.when.contains(property);
    return !is_part(property) && caller_.sends(step, property);
  }

  bool is_due(const NativeStep& step, const Value& changed) const {
    return std::any_of(changed.begin(), changed.end(),
                       [&](const Value& property) { return handles(step, property); });
  }

  // A property that no call takes would otherwise be dropped in silence.
  void require_mapped(const Value& properties, const NativeSteps& steps, Text code) const {
    for (const Value& property : properties) {
      if (is_part(property) || mapping_.kept.contains(property) ||
          std::any_of(steps.begin(), steps.end(),
                      [&](const NativeStep& step) { return handles(step, property); })) {
        continue;
      }
      throw HandlerError(std::string(code), concat("squall has no call that sets the property ",
                                                   property, " of ", schema().type_name(), '.'));
    }
  }

  // The first step finds the resource. What a later one does not find is merely absent.
  Value read_facts(Text identifier) const {
    Value facts = schema().key_of(identifier);
    for (const NativeStep& step : mapping_.read) {
      const Value found = read_step(step, facts);
      if (found.is_null() && &step == &mapping_.read.front()) throw not_found(identifier);
      facts.update(found);
    }
    if (!equal_ignoring_case(schema().identifier_of(facts), identifier))
      throw not_found(identifier);
    for (const NativePart& part : mapping_.parts) {
      if (!part.read.empty()) facts.set(part.property, read_part(part, facts));
    }
    const Record* kept = call().find(kept_properties, kept_id(facts));
    return kept != nullptr ? Value(kept->data).update(facts) : facts;
  }

  Value read_step(const NativeStep& step, const Value& facts) const {
    try {
      const Value answer = caller_.call(step, facts);
      const Value items = NativeCaller::chosen(step, answer, facts);
      return items.empty() ? Value() : caller_.facts_in(step, answer, items.at(0));
    } catch (const HandlerError& error) {
      if (error.code != "NotFound") throw;
      return {};
    }
  }

  Value call_for_item(const NativeStep& step, Value facts, const Value& item) const {
    return caller_.send(step, caller_.request_for_changes(step, facts.set("item", item), {}));
  }

  // The first step lists the items. A later one is called for each, and its answer replaces it.
  Value read_part(const NativePart& part, const Value& facts) const {
    const NativeStep& listing = part.read.front();
    Value items = NativeCaller::chosen(listing, call_for_item(listing, facts, {}), facts);
    for (Value& item : items.edit_items()) {
      if (!listing.take.is_null()) item = filled(listing.take, item);
      for (const NativeStep& step : std::span(part.read).subspan(1)) {
        item = call_for_item(step, facts, item);
      }
    }
    return to_model(schema(), schema().property(part.property), items, mapping_.names);
  }

  void require_removable(const NativePart& part, const Value& present, const Value& wanted) const {
    if (!part.remove.empty() || !part.set_attributes.empty() || !present.is_list()) return;
    for (const Value& item : present) {
      if (wanted.contains(item)) continue;
      throw HandlerError("NotUpdatable",
                         concat("squall has no call that changes or removes an item of ",
                                part.property, " of ", schema().type_name(), '.'));
    }
  }

  // In one call, since attributes are checked against each other. One left out gets its default.
  void set_attributes(const NativePart& part, const Value& facts, const Value& wanted) const {
    const Record* owner = call().find_arn(schema().identifier_of(facts));
    Value values = owner != nullptr ? elbv2::default_attributes(*owner) : object();
    for (const Value& item : wanted) values.set(item["Key"], item["Value"].value_or(""));
    Value changes = list();
    for (const auto& [key, value] : values.members()) {
      const Value item = object({{"Key", key}, {"Value", value}});
      if (!facts[part.property].contains(item)) changes.push(item);
    }
    if (!changes.empty()) call_for_item(part.set_attributes.front(), facts, changes);
  }

  void reconcile(const NativePart& part, const Value& facts, const Value& value) const {
    if (!part.set_attributes.empty()) return set_attributes(part, facts, value);
    const Value present = items_of_part(facts[part.property]);
    const Value wanted = items_of_part(value);
    const auto for_missing = [&](const Value& items, const Value& others,
                                 const NativeSteps& steps) {
      for (const Value& item : items) {
        if (others.contains(item)) continue;
        for (const NativeStep& step : steps) call_for_item(step, facts, item);
      }
    };
    for_missing(present, wanted, part.remove);
    for_missing(wanted, present, part.add);
  }

  std::string kept_id(const Value& model) const {
    return concat(schema().type_name(), '/', schema().identifier_of(model));
  }

  void keep(const Value& model) const {
    if (mapping_.kept.empty()) return;
    const Value readable = schema().readable(model);
    Record kept = call().make(kept_properties, kept_id(model));
    for (const Value& property : mapping_.kept) kept.data.set(property, readable[property]);
    call().put(std::move(kept));
  }

  const Mapping& mapping_;
  NativeCaller caller_;
};

}  // namespace

std::unique_ptr<Handlers> native_handlers(Call& call, const Schema& schema) {
  const Mapping* mapping = find_mapping(schema.type_name());
  return mapping != nullptr ? std::make_unique<NativeHandlers>(call, schema, *mapping) : nullptr;
}

}  // namespace squall::cloudcontrol
