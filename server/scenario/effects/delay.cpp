#include "scenario/effect.hpp"

namespace squall {
namespace {

void read_delay(Reader& reader, const YamlNode& node, Rule& rule) {
  const Millis delay = reader.duration(node, "delay").value_or(0);
  rule.effect = [delay](Handling& handling, const OperationModel&, const Value&) {
    handling.delay = delay;
  };
}

const Effect delay_effect{
    {"delay", "duration", "Holds the request, then handles it. Other requests go on."}, read_delay};

}  // namespace
}  // namespace squall
