#include "runner/session/client_command.hpp"

#include "auth/smallest_policy.hpp"
#include "base/text.hpp"
#include "pipeline/call_log.hpp"
#include "runner/session/plugins.hpp"
#include "runner/session/private_server.hpp"
#include "runner/session/wiring.hpp"
#include "runner/system/interrupt.hpp"

namespace squall::runner {

namespace {

// The hosts that are reached directly still need their own authorities.
std::string system_authorities() {
  for (const std::string& path :
       {variable("SSL_CERT_FILE"), std::string("/etc/ssl/certs/ca-certificates.crt"),
        std::string("/etc/pki/tls/certs/ca-bundle.crt")}) {
    if (is_file(path)) return read_file(path);
  }
  return "";
}

Environment client_environment(const Scenario& scenario, const ClientCommand& command,
                               PrivateServer& server, const std::string& folder) {
  const std::string ca_file = folder + "/ca.pem";
  write_file(ca_file,
             server.ca_certificate() + (command.direct_hosts.empty() ? "" : system_authorities()));
  Environment environment = without_aws_settings(current_environment());
  overlay(environment, identity_variables(scenario.account, scenario.region));
  overlay(environment, endpoint_variables(server.url()));
  overlay(environment, proxy_variables(server.url(), ca_file, command.direct_hosts));
  environment["CHECKPOINT_DISABLE"] = "1";
  return environment;
}

int await_client(const Launch& launch, PrivateServer& server) {
  Child child(launch);
  while (true) {
    if (const std::optional<int> code = child.poll()) return *code;
    const Interruption interruption = take_interruption();
    if (interruption.signal != 0 && !interruption.from_terminal) child.send(interruption.signal);
    server.tick(server.now() + one_minute);
  }
}

}  // namespace

ClientResult run_client(const Scenario& scenario, const ClientCommand& command,
                        const Notify& notify) {
  std::optional<Plugin> plugin;
  if (!command.provider.empty()) {
    const Tool tool = Tool::provider(scenario.provider_source);
    plugin = {tool, obtain_provider(tool, command.provider, obtain_core("", notify), notify)};
  }
  const TempFolder temp;
  SmallestPolicy policy;
  PrivateServer server(scenario, {.strict = command.strict});
  server.with_emulator([&](Emulator& emulator) {
    emulator.on_call([&, log = command.log_calls ? call_logger() : nullptr](const auto& entry) {
      if (log) log(entry);
      if (command.gathers_policy) policy.add(entry);
    });
  });
  Launch launch{command.arguments, client_environment(scenario, command, server, temp.path())};
  if (plugin) {
    if (!command.real_time) server.start_skipping(notify);
    overlay(
        launch.environment,
        {{"TF_CLI_CONFIG_FILE", write_plugin_override(temp.path(), *plugin, server.shared_clock())},
         {"TF_DISABLE_PLUGIN_TLS", "1"}});
  }

  ClientResult result{await_client(launch, server)};
  server.with_emulator([&](Emulator& emulator) {
    result.never_fired = emulator.never_fired();
    result.not_emulated = emulator.not_emulated();
    result.smallest_policy = policy.document();
  });
  return result;
}

}  // namespace squall::runner
