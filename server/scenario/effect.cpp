#include "scenario/effect.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace squall {
namespace {

std::vector<const Effect*>& effect_registry() {
  static std::vector<const Effect*> registry;
  return registry;
}

}  // namespace

Effect::Effect(Key effect_key, Read read_effect, Keys (*map_keys)())
    : key(effect_key), read(read_effect), parts(map_keys) {
  std::vector<const Effect*>& registry = effect_registry();
  const auto is_later = [&](const Effect* other) { return other->key.name > key.name; };
  registry.insert(std::find_if(registry.begin(), registry.end(), is_later), this);
}

const std::vector<const Effect*>& effects() {
  return effect_registry();
}

void read_switch(Reader& reader, const YamlNode& node, Rule& rule, void (*change)(Handling&)) {
  if (!reader.flag(node, rule.effect_name).value_or(true)) {
    reader.refuse(
        *node.find(rule.effect_name),
        concat("\"", rule.effect_name, ": false\" does nothing. Write true, or remove the rule."));
  }
  rule.effect = [change](Handling& handling, const OperationModel&, const Value&) {
    change(handling);
  };
}

}  // namespace squall
