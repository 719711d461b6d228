#include <cstdio>
#include <memory>

#include "cli/command.hpp"
#include "scenario/scenario.hpp"

namespace squall::cli {
namespace {

int check_scenarios(const std::vector<std::string>& paths) {
  std::size_t clean = 0;
  std::size_t mistakes = 0;
  const auto report = [&](const ScenarioError& error) {
    std::fprintf(stderr, "%s\n", error.what());
    mistakes += error.mistakes.size();
  };
  for (const std::string& path : paths) {
    try {
      for (const std::string& file : find_scenarios({path})) {
        try {
          load_scenario(file);
          ++clean;
        } catch (const ScenarioError& error) {
          report(error);
        }
      }
    } catch (const ScenarioError& error) {
      report(error);
    }
  }
  if (mistakes > 0) {
    std::fprintf(stderr, "%zu %s\n", mistakes, mistakes == 1 ? "mistake" : "mistakes");
    return exit_bad_input;
  }
  std::printf("%zu %s checked, no mistakes\n", clean, clean == 1 ? "scenario" : "scenarios");
  return exit_ok;
}

Action declare_check(Flags& flags) {
  auto paths = std::make_shared<std::vector<std::string>>();
  flags.option("PATH", *paths, "Scenario files, or folders to search for scenario.yaml");
  flags.required();
  return [paths] { return check_scenarios(*paths); };
}

const Command check_command{"check", "Check scenarios against the API models, and run nothing",
                            declare_check};

}  // namespace
}  // namespace squall::cli
