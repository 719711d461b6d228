#include "scenario/effect.hpp"

namespace squall {
namespace {

void read_stale(Reader& reader, const YamlNode& node, Rule& rule) {
  read_switch(reader, node, rule, [](Handling& handling) { handling.stale = true; });
}

const Effect stale_effect{
    {"stale", "true", "Answers from the state before the `after` call, or the latest write."},
    read_stale};

}  // namespace
}  // namespace squall
