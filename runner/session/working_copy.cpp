#include "runner/session/working_copy.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>

#include "base/json.hpp"
#include "base/text.hpp"
#include "runner/session/wiring.hpp"
#include "runner/system/network.hpp"

namespace squall::runner {

WorkingCopy::WorkingCopy(const std::string& original, const std::string& root,
                         std::optional<Core> core, const Tool& provider, const std::string& release,
                         const Notify& notify)
    : root_(root), workspace_(original, root + "/work"), core_(std::move(core)) {
  if (!core_) return;
  if (!workspace_.has_configuration()) {
    throw SetupError(concat("there is no .tf file in ", original, " for Terraform to run"));
  }
  if (workspace_.calls_modules()) install_modules();
  if (const auto& removed = workspace_.removed_settings(); !removed.empty()) {
    notify(concat("left out of the working copy: ",
                  join(std::vector(removed.begin(), removed.end()), ", ")));
  }
  obtain_plugins(provider, release, notify);
}

// A private registry or repository needs the user's tokens, keys and proxy, but never AWS's.
void WorkingCopy::install_modules() {
  Environment environment = current_environment();
  std::erase_if(environment, [](const auto& entry) {
    const std::string& name = entry.first;
    const bool gives_access = name.starts_with("TF_TOKEN_") || name == "TF_CLI_CONFIG_FILE";
    return name.starts_with("AWS_") || (name.starts_with("TF_") && !gives_access);
  });
  overlay(environment,
          identity_variables(std::string(default_account), std::string(default_region)));
  environment["CHECKPOINT_DISABLE"] = "1";
  prepare({"get", "-no-color"}, environment);
  workspace_.adopt_installed_modules();
}

void WorkingCopy::obtain_plugins(const Tool& provider, const std::string& release,
                                 const Notify& notify) {
  bool is_used = false;
  for (const std::string& source : workspace_.provider_sources()) {
    const Tool tool = Tool::provider(source);
    const auto is_same = [&](const Plugin& plugin) { return plugin.tool.name == tool.name; };
    if (std::any_of(plugins_.begin(), plugins_.end(), is_same)) continue;
    const bool is_tested = tool.name == provider.name;
    plugins_.push_back({tool, obtain_provider(tool, is_tested ? release : "", *core_, notify)});
    if (!is_tested) continue;
    is_used = true;
    release_ = plugins_.back().binary.version;
  }
  if (!is_used && !release.empty()) {
    notify(concat("the configuration does not use ", provider.name,
                  ", so its release changes nothing"));
  }
}

void WorkingCopy::prepare(std::vector<std::string> arguments,
                          const Environment& environment) const {
  constexpr std::size_t most_shown = 4000;
  const std::string name = arguments[0];
  arguments.insert(arguments.begin(), core_->binary.path);
  const Finished finished = run_to_end({arguments, environment, workspace_.folder()}, one_hour);
  if (finished.exit_code == 0) return;
  const std::size_t error = finished.output.find("Error: ");
  const std::string_view output = finished.output;
  throw SetupError(concat("`terraform ", name, "` failed:\n",
                          trim(output.substr(error == std::string::npos ? 0 : error, most_shown))));
}

// Providers listen on sockets in it, and the path of a socket has at most 107 bytes.
std::string WorkingCopy::short_temp_folder() {
  constexpr std::size_t longest = 80;
  const std::string folder = root_ + "/tmp";
  make_folders(folder);
  if (folder.size() <= longest) return folder;
  temp_folder_ = Descriptor(open(folder.c_str(), O_PATH | O_CLOEXEC));
  return concat("/proc/", getpid(), "/fd/", temp_folder_.get());
}

void WorkingCopy::connect(PrivateServer& server, const Scenario& scenario, const Notify& notify) {
  if (!workspace_.unconfined().empty() && !is_in_private_network()) {
    throw SetupError(concat("the configuration has ", workspace_.unconfined()[0],
                            ", which could reach real infrastructure, and the run has no private "
                            "network to stop it"));
  }
  const std::string home = root_ + "/home";
  const std::string ca_file = root_ + "/ca.pem";
  make_folders(home);
  write_file(ca_file, server.ca_certificate());
  environment_ = without_terraform_settings(without_aws_settings(current_environment()));
  overlay(environment_, identity_variables(scenario.account, scenario.region));
  overlay(environment_, proxy_variables(server.url(), ca_file));
  overlay(environment_, {{"SQUALL_URL", server.url()},
                         {"HOME", home},
                         {"PWD", workspace_.folder()},
                         {"TMPDIR", short_temp_folder()},
                         {"SSL_CERT_DIR", home},
                         {"TF_IN_AUTOMATION", "1"},
                         // To Terraform, a skipping provider's certificate is not yet valid.
                         {"TF_DISABLE_PLUGIN_TLS", "1"}});
  if (!core_) return;

  write_script(root_ + "/bin/terraform",
               concat("#!/bin/sh\nexec ", shell_quote(core_->binary.path), " \"$@\"\n"));
  environment_["PATH"] = concat(root_, "/bin:", variable("PATH"));
  for (const Plugin& plugin : plugins_) {
    if (server.shared_clock() == nullptr || can_skip_for(plugin)) continue;
    notify(concat(plugin.binary.path, " is no Go binary: waits take real time"));
  }
  write_plugin_folder(root_ + "/plugins", plugins_, *core_, server.shared_clock());
  prepare({"init", "-input=false", "-no-color", "-get=false",
           concat("-plugin-dir=", root_, "/plugins")},
          environment_);
}

void WorkingCopy::log_to(const std::string& file) {
  overlay(environment_, {{"TF_LOG", "DEBUG"}, {"TF_LOG_PATH", file}});
}

// Terraform reads these files in the order of their names, and the last one wins.
void WorkingCopy::set_variables(const Value& variables) const {
  write_file(workspace_.folder() + "/zzz-squall.auto.tfvars.json", to_json(variables));
}

Launch WorkingCopy::terraform(std::vector<std::string> arguments) const {
  if (!core_) throw SetupError("a terraform step needs Terraform");
  std::vector<std::string> flags = {"-input=false", "-no-color"};
  if (one_of(arguments.at(0), {"apply", "destroy"})) flags.emplace_back("-auto-approve");
  if (arguments[0] == "plan") flags.emplace_back("-detailed-exitcode");
  arguments.insert(arguments.begin() + 1, flags.begin(), flags.end());
  arguments.insert(arguments.begin(), core_->binary.path);
  Launch launch{std::move(arguments), environment_, workspace_.folder()};
  // Most of its work is to read the provider's schema, which leaves much garbage.
  launch.environment["GOGC"] = "400";
  return launch;
}

Launch WorkingCopy::command(std::vector<std::string> arguments) const {
  Launch launch{std::move(arguments), environment_, workspace_.folder()};
  overlay(launch.environment, endpoint_variables(environment_.at("SQUALL_URL")));
  return launch;
}

}  // namespace squall::runner
