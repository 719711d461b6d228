#include "runner/session/installation.hpp"

#include "base/text.hpp"
#include "runner/session/wiring.hpp"
#include "runner/system/supervisor.hpp"
#include "runner/tools/constraint.hpp"
#include "runner/tools/lookup.hpp"
#include "scenario/scenario.hpp"

namespace squall::runner {

namespace {

void prepare_with(const Core& core, std::vector<std::string> arguments, const Workspace& workspace,
                  Environment environment) {
  constexpr std::size_t most_shown = 4000;
  const std::string name = arguments[0];
  arguments.insert(arguments.begin(), core.binary.path);
  arguments.insert(arguments.end(), workspace.test_flags().begin(), workspace.test_flags().end());
  overlay(environment, terraform_tuning(core, 0));
  const Finished finished = run_to_end({arguments, environment, workspace.folder()}, one_hour);
  if (finished.exit_code == 0) return;
  const std::size_t error = finished.output.find("Error: ");
  const std::string_view output = finished.output;
  throw SetupError(concat("`terraform ", name, "` failed:\n",
                          trim(output.substr(error == std::string::npos ? 0 : error, most_shown))));
}

void tell_if_set_aside(const Plugin& plugin, const Requirement& requirement, const Notify& notify) {
  const std::optional<Version>& release = plugin.binary.version;
  const std::string running =
      concat(plugin.tool.name, " ", release ? release->to_text() : plugin.binary.path, " runs");
  const std::string& constraint = requirement.constraint;
  if (!constraint.empty() && (!release || !constraint_allows(constraint, *release))) {
    notify(concat(running, " in spite of the version constraint \"", constraint, "\""));
  } else if (requirement.locked && release != requirement.locked) {
    notify(concat(running, " in place of ", requirement.locked->to_text(), " of the lock file"));
  }
}

}  // namespace

void install_modules(Workspace& workspace, const Core& core) {
  if (!workspace.calls_modules()) return;
  Environment environment = current_environment();
  std::erase_if(environment, [](const auto& entry) {
    const std::string& name = entry.first;
    const bool gives_access = name.starts_with("TF_TOKEN_") || name == "TF_CLI_CONFIG_FILE";
    return name.starts_with("AWS_") || (name.starts_with("TF_") && !gives_access);
  });
  overlay(environment,
          identity_variables(std::string(default_account), std::string(default_region)));
  environment["CHECKPOINT_DISABLE"] = "1";
  prepare_with(core, {"get", "-no-color"}, workspace, environment);
  workspace.adopt_installed_modules();
}

std::vector<Plugin> obtain_plugins(const Workspace& workspace, const Core& core,
                                   const ProviderChoice& choice, const Notify& notify) {
  // One provider may be spelt in several ways.
  std::map<std::string, std::pair<Tool, std::vector<std::string>>> by_name;
  for (const auto& [source, constraints] : workspace.providers()) {
    const Tool tool = Tool::provider(source);
    std::vector<std::string>& all = by_name.insert({tool.name, {tool, {}}}).first->second.second;
    all.insert(all.end(), constraints.begin(), constraints.end());
  }
  std::vector<Plugin> plugins;
  for (const auto& [name, use] : by_name) {
    const auto& [tool, constraints] = use;
    const std::optional<std::string> wanted = choice(tool);
    if (!wanted) continue;
    const Requirement requirement{join(constraints, ", "),
                                  locked_release(workspace.original(), tool), workspace.original()};
    plugins.push_back({tool, obtain_provider(tool, *wanted, core, notify, requirement)});
    tell_if_set_aside(plugins.back(), requirement, notify);
  }
  return plugins;
}

void initialise(const Workspace& workspace, const Core& core, const std::string& plugin_folder,
                const Environment& environment) {
  prepare_with(
      core,
      {"init", "-input=false", "-no-color", "-get=false", concat("-plugin-dir=", plugin_folder)},
      workspace, environment);
}

void tell_of_removed_settings(const Workspace& workspace, const Notify& notify) {
  const std::set<std::string>& removed = workspace.removed_settings();
  if (removed.empty()) return;
  notify(concat("left out of the working copy: ",
                join(std::vector(removed.begin(), removed.end()), ", ")));
}

}  // namespace squall::runner
