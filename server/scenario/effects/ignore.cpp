#include "scenario/effect.hpp"

namespace squall {
namespace {

// The handler still runs, so that the answer is a real one.
void read_ignore(Reader& reader, const YamlNode& node, Rule& rule) {
  read_switch(reader, node, rule, [](Handling& handling) {
    handling.keep_changes = false;
    handling.hide_refusal = true;
  });
}

const Effect ignore_effect{{"ignore", "true", "Answers success and changes nothing."}, read_ignore};

}  // namespace
}  // namespace squall
