#include "scenario/effect.hpp"

namespace squall {
namespace {

void read_disconnect(Reader& reader, const YamlNode& node, Rule& rule) {
  const bool after =
      reader.text_like(node, "disconnect", "before|after", "before or after") == "after";
  rule.effect = [after](Handling& handling, const OperationModel&, const Value&) {
    handling.disconnect = true;
    handling.run_handler = after;
  };
}

const Effect disconnect_effect{
    {"disconnect", "moment", "Drops the connection before or after the change."}, read_disconnect};

}  // namespace
}  // namespace squall
