#include <cstdio>
#include <memory>

#include "cli/command.hpp"
#include "pipeline/emulator.hpp"
#include "runner/authoring/add_existing.hpp"
#include "runner/report/console.hpp"
#include "runner/system/files.hpp"
#include "scenario/undeclared.hpp"

namespace squall::cli {
namespace {

struct DeclareFlags {
  std::string path;
  std::vector<std::string> lines;
  runner::Selection selection;
};

// Gives how many lines were new.
std::size_t add_and_say(const std::string& file, const std::vector<std::string>& lines) {
  const std::vector<std::string> added = authoring::add_existing(file, lines);
  for (const std::string& line : added) std::printf("%s: added %s\n", file.c_str(), line.c_str());
  std::fflush(stdout);
  return added.size();
}

std::vector<std::string> lacked_by_given(const std::string& file) {
  try {
    Emulator().load(load_scenario(file));
    return {};
  } catch (const UndeclaredError& error) {
    return error.lines;
  }
}

// A run that passes wants whatever refusals it met.
std::vector<std::string> lacked_by_run(runner::PlannedRun run) {
  run.scenario = std::make_shared<const Scenario>(load_scenario(run.scenario->file));
  runner::ProgressPrinter progress(0, {});
  const Value record = runner::carry_out_runs({run}, {}, progress)["runs"].at(0);
  if (record.has("error")) throw runner::SetupError(record["error"].str());
  std::vector<std::string> lines;
  if (record["passed"].is_true()) return lines;
  for (const Value& line : record["undeclared"]) lines.push_back(line.str());
  return lines;
}

// One refusal hides the next, so each search is repeated until it finds nothing new.
std::size_t declare_what_is_lacking(const std::string& file, runner::Selection selection) {
  constexpr int most_rounds = 50;
  std::size_t total = 0;
  const auto add_all = [&](const std::function<std::vector<std::string>()>& search) {
    for (int round = 0; round < most_rounds; ++round) {
      const std::size_t added = add_and_say(file, search());
      if (added == 0) return;
      total += added;
    }
    throw runner::SetupError(concat(file, " names something new in every run."));
  };
  add_all([&] { return lacked_by_given(file); });
  if (load_scenario(file).steps.empty()) return total;
  selection.paths = {file};
  for (const runner::PlannedRun& run : runner::plan_runs(selection, runner::print_note)) {
    add_all([&] { return lacked_by_run(run); });
  }
  return total;
}

int declare_existing(const DeclareFlags& flags) {
  const std::vector<std::string> files = find_scenarios({flags.path});
  if (!flags.lines.empty() && files.size() > 1) {
    throw runner::SetupError(
        concat(flags.path, " holds ", files.size(), " scenarios. Name the one to add to."));
  }
  for (const std::string& file : files) {
    const std::size_t added = flags.lines.empty() ? declare_what_is_lacking(file, flags.selection)
                                                  : add_and_say(file, flags.lines);
    if (added == 0) std::printf("%s: nothing to add\n", file.c_str());
  }
  return exit_ok;
}

Action declare_declare(Flags& flags) {
  const auto chosen = std::make_shared<DeclareFlags>();
  flags.option("PATH", chosen->path, "A scenario file, or a folder to search for scenario.yaml");
  flags.required();
  flags.option("LINE", chosen->lines,
               "What to add, such as 'subnet: subnet-0a1b2c3d'. Without any, runs find it out");
  flags.option("--provider", chosen->selection.providers,
               "A release or a binary, in place of those listed; may be repeated");
  flags.option("--terraform", chosen->selection.terraform,
               "A release (1.5.7, tofu-1.11.5) or a binary");
  return driving_terraform(flags, [chosen] { return declare_existing(*chosen); });
}

const Command declare_command{"declare", "Add to a scenario the things that exist beforehand",
                              declare_declare};

}  // namespace
}  // namespace squall::cli
