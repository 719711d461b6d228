#include "runner/authoring/schema.hpp"

#include <cstdio>
#include <memory>

#include "base/json.hpp"
#include "cli/command.hpp"

namespace squall::cli {
namespace {

Action declare_schema(Flags& flags) {
  auto with_names = std::make_shared<bool>(false);
  flags.flag("--names", *with_names, "Add every call, resource type and setting, for completion");
  return [with_names] {
    std::puts(to_pretty_json(authoring::scenario_schema(*with_names)).c_str());
    return exit_ok;
  };
}

const Command schema_command{"schema", "Print the JSON Schema of scenarios, for editors",
                             declare_schema};

}  // namespace
}  // namespace squall::cli
