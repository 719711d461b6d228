#include "scenario/effect.hpp"

namespace squall {
namespace {

void read_deny(Reader& reader, const YamlNode& node, Rule& rule) {
  read_switch(reader, node, rule, [](Handling& handling) {
    handling.deny = true;
    handling.run_handler = false;
  });
}

const Effect deny_effect{{"deny", "true", "Fails with the service's own access-denied error."},
                         read_deny};

}  // namespace
}  // namespace squall
