#pragma once

#include <functional>
#include <vector>

#include "scenario/reader.hpp"

namespace squall {

// Each effect is one file under effects/, which declares it at namespace scope.
struct Effect {
  // Sets `rule.effect` from the rule's YAML. The rule's trigger has been read by then.
  using Read = void (*)(Reader& reader, const YamlNode& node, Rule& rule);

  // `parts` are the keys of an effect that can be written as a map.
  Effect(Key effect_key, Read read_effect, Keys (*map_keys)() = nullptr);

  Key key;
  Read read;
  Keys (*parts)();
};

// By name.
const std::vector<const Effect*>& effects();

// For an effect that is written `name: true` and always makes the same change.
void read_switch(Reader& reader, const YamlNode& node, Rule& rule, void (*change)(Handling&));

}  // namespace squall
